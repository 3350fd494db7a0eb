// What every request passes before Next sees it. Who may do what is for each page, action and route to check.
import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

/** Set here on every request, so that no client can choose them. */
export const CLIENT_HEADER = "x-equipoise-client";
export const PATH_HEADER = "x-equipoise-path";
export const ORIGIN_HEADER = "x-equipoise-origin";

export interface Exposure {
  needsSignIn: boolean;
  /** The origin that a proxy serves the dashboard at. */
  publicUrl: string | null;
}

const PROXY_HEADERS = ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];
const BEHIND_A_PROXY = "Behind a proxy, set EQUIPOISE_PUBLIC_URL to the address that people use.";

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** `address` is the one that the server is bound to, not the name that it was given. */
export function exposureOf(address: string, publicUrl: string | null): Exposure {
  return { needsSignIn: publicUrl !== null || !isLoopback(address), publicUrl };
}

function ownUrl({ headers: { host = "" } }: IncomingMessage, { publicUrl }: Exposure): URL | null {
  const text = publicUrl ?? (/^[\w.:[\]-]+$/.test(host) ? `http://${host}` : "");
  return URL.canParse(text) ? new URL(text) : null;
}

function objectionTo({ headers }: IncomingMessage, own: URL, { needsSignIn, publicUrl }: Exposure): string | null {
  if (!needsSignIn && (!isLoopback(own.hostname) || PROXY_HEADERS.some((name) => name in headers)))
    return `This dashboard has no sign-in, so it answers only at localhost. ${BEHIND_A_PROXY} That turns sign-in on.`;
  if (headers.origin === undefined || headers.origin === own.origin) return null;
  return `This request came from a page at another address. ${publicUrl ? `Use the dashboard at ${publicUrl}.` : BEHIND_A_PROXY}`;
}

function contentPolicy(): string {
  const forReloading = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${forReloading}`,
    // Charts and menus are placed by style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

const USUAL_HEADERS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "permissions-policy": "camera=(), geolocation=(), microphone=(), payment=(), usb=()",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

/** A proxy adds the address that it saw at the end. Whatever comes before that, the client wrote. */
function clientOf({ headers, socket }: IncomingMessage, { publicUrl }: Exposure): string {
  const forwarded =
    publicUrl &&
    String(headers["x-forwarded-for"] ?? "")
      .split(",")
      .at(-1)
      ?.trim();
  return forwarded || (socket.remoteAddress ?? "");
}

function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
}

function refuse(response: ServerResponse, status: number, code: string, message: string | null): false {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ error: { code, message, faults: [] } }));
  return false;
}

/** Sets the response's headers and says whether to go on. A request that is refused has been answered. */
export function admit(request: IncomingMessage, response: ServerResponse, exposure: Exposure): boolean {
  const policy = contentPolicy();
  for (const [name, value] of Object.entries({ ...USUAL_HEADERS, "content-security-policy": policy }))
    response.setHeader(name, value);
  if (exposure.publicUrl?.startsWith("https:")) response.setHeader("strict-transport-security", "max-age=31536000");

  const own = ownUrl(request, exposure);
  const message = own ? objectionTo(request, own, exposure) : "The Host header names no host.";
  if (!own || message) return refuse(response, 403, "forbidden", message);
  // Next would fail on these two.
  if (!isDecodable(request.url?.split("?")[0] ?? ""))
    return refuse(response, 400, "invalid_input", "The path holds a stray percent sign.");
  if (request.method === "TRACE") return refuse(response, 405, "method_not_allowed", "No path takes TRACE.");
  Object.assign(request.headers, {
    [CLIENT_HEADER]: clientOf(request, exposure),
    [PATH_HEADER]: request.url,
    [ORIGIN_HEADER]: own.origin,
    // Next takes its scripts' nonce from the first, and checks an action's origin against the second.
    "content-security-policy": policy,
    "x-forwarded-host": own.host,
  });
  return true;
}
