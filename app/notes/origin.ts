import type { NextRequest } from "next/server";

/** The address by which the reader reached us, for links in files. `request.url` has the one that we listen on. */
export function originOf({ headers, nextUrl }: NextRequest): string {
  const first = (name: string): string | undefined => headers.get(name)?.split(",")[0]?.trim();
  const host = first("x-forwarded-host") ?? first("host") ?? "";
  const protocol = first("x-forwarded-proto") === "https" ? "https" : "http";
  return /^[\w.:[\]-]+$/.test(host) ? `${protocol}://${host}` : nextUrl.origin;
}
