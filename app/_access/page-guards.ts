import { headers } from "next/headers";
import { forbidden, redirect } from "next/navigation";
import { PATH_HEADER } from "@/lib/access/gate";
import { hasRole, type Role } from "@/lib/access/roles";
import type { Dashboard } from "@/lib/runtime";
import { servedDashboard } from "@/lib/served-dashboard";
import { withQuery } from "@/lib/transcripts/links";
import { currentViewer, type AuthorisedContext } from "./viewer";

async function signInHref(): Promise<string> {
  const asked = new URL((await headers()).get(PATH_HEADER) ?? "/", "http://localhost");
  asked.searchParams.delete("_rsc");
  const path = asked.pathname + asked.search;
  return withQuery("/sign-in", { next: path === "/" ? undefined : path });
}

/** Every page calls this for itself, since Next can render a page without its layout. */
export async function authorisePage(needed: Role): Promise<AuthorisedContext> {
  const viewer = (await currentViewer()) ?? redirect(await signInHref());
  if (!hasRole(viewer, needed)) forbidden();
  return { ...servedDashboard(), viewer };
}

/** For the sign-in and invitation pages: redirects to the home page if sign-in is off. */
export async function requireSignInOn(): Promise<Dashboard> {
  const dashboard = servedDashboard();
  return (await dashboard.findSessions()) ? dashboard : redirect("/");
}

/** The only address at which the dashboard works, if it has one. Anyone may know it. */
export function findPublicUrl(): string | null {
  return servedDashboard().publicUrl;
}
