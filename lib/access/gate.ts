// Checks that every request passes before Next sees it. Each page, action and route does its own authorisation.
import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { REFUSED } from "@/lib/base/input-error";
import { ownPath } from "./own-path";
import type { OwnerCheck } from "./owner-check";

/** The gate overwrites these headers on every request, so that no client can forge them. */
export const CLIENT_HEADER = "x-equipoise-client";
export const PATH_HEADER = "x-equipoise-path";
export const ORIGIN_HEADER = "x-equipoise-origin";

export interface Exposure {
  needsSignIn: boolean;
  /** The origin that a proxy serves the dashboard at. */
  publicUrl: string | null;
}

export interface Gate extends Exposure {
  owner: OwnerCheck;
  /** Sign-in is on at any address once an admin exists, and an admin can be created while the dashboard runs. */
  isSignInOn(): Promise<boolean>;
}

/** These paths reveal no stored data. */
const OPEN_PATHS = ["/health", "/api/v1/openapi.json", "/api/v1/study.schema.json"];
const PROXY_HEADERS = ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];
const BEHIND_A_PROXY = "Behind a proxy, set EQUIPOISE_PUBLIC_URL to the address that people use.";

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** `address` is the IP address that the server is bound to, not the host name that it was given. */
export function judgeExposure(address: string, publicUrl: string | null): Exposure {
  return { needsSignIn: publicUrl !== null || !isLoopback(address), publicUrl };
}

function ownUrl({ headers: { host = "" } }: IncomingMessage, { publicUrl }: Gate): URL | null {
  const text = publicUrl ?? (/^[\w.:[\]-]+$/.test(host) ? `http://${host}` : "");
  return URL.canParse(text) ? new URL(text) : null;
}

/** Why a dashboard without sign-in would refuse the request. */
async function findLocalObjection(request: IncomingMessage, own: URL, { owner }: Gate): Promise<string | null> {
  if (!isLoopback(own.hostname) || PROXY_HEADERS.some((name) => name in request.headers))
    return `This dashboard has no sign-in, so it answers only at localhost. ${BEHIND_A_PROXY} That turns sign-in on.`;
  return OPEN_PATHS.includes(request.url ?? "") ? null : owner.findObjection(request, findKeyInLink(request));
}

async function findObjection(request: IncomingMessage, own: URL, gate: Gate): Promise<string | null> {
  const local = gate.needsSignIn ? null : await findLocalObjection(request, own, gate);
  if (local && !(await gate.isSignInOn())) return local;
  const { origin } = request.headers;
  if (origin === undefined || origin === own.origin) return null;
  return `This request came from a page at another address. ${gate.publicUrl ? `Use the dashboard at ${gate.publicUrl}.` : BEHIND_A_PROXY}`;
}

function findKeyInLink({ url = "" }: IncomingMessage): string | null {
  return /[?&]key=([\w-]+)$/.exec(url)?.[1] ?? null;
}

/** Moves the key from the link to a cookie, so that it stays out of the address bar and of copied links. */
function keepKey({ url = "" }: IncomingMessage, response: ServerResponse, { owner }: Gate): false {
  const location = ownPath(url.replace(/[?&]key=[\w-]+$/, ""));
  response.writeHead(303, { location, "set-cookie": owner.cookie, "cache-control": "no-store" }).end();
  return false;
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

/** A proxy appends the address that it saw to X-Forwarded-For. Earlier entries come from the client. */
function findClientAddress({ headers, socket }: IncomingMessage, { publicUrl }: Gate): string {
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
  const isAction = "next-action" in response.req.headers;
  response.writeHead(status, { "content-type": isAction ? "text/plain" : "application/json" });
  response.end(isAction ? REFUSED + message : JSON.stringify({ error: { code, message, faults: [] } }));
  return false;
}

/** Sets the response's headers, and returns true if Next should handle the request. If false, it has been answered. */
export async function admit(request: IncomingMessage, response: ServerResponse, gate: Gate): Promise<boolean> {
  const policy = contentPolicy();
  for (const [name, value] of Object.entries({ ...USUAL_HEADERS, "content-security-policy": policy }))
    response.setHeader(name, value);
  if (gate.publicUrl?.startsWith("https:")) response.setHeader("strict-transport-security", "max-age=31536000");

  const own = ownUrl(request, gate);
  const message = own ? await findObjection(request, own, gate) : "The Host header names no host.";
  if (!own || message) return refuse(response, 403, "forbidden", message);
  // Next would throw on an undecodable path, and on the TRACE method.
  if (!isDecodable(request.url?.split("?")[0] ?? ""))
    return refuse(response, 400, "invalid_input", "The path holds a stray percent sign.");
  if (request.method === "TRACE") return refuse(response, 405, "method_not_allowed", "No path takes TRACE.");
  const key = gate.needsSignIn ? null : findKeyInLink(request);
  if (key && gate.owner.isKey(key)) return keepKey(request, response, gate);
  Object.assign(request.headers, {
    [CLIENT_HEADER]: findClientAddress(request, gate),
    [PATH_HEADER]: request.url,
    [ORIGIN_HEADER]: own.origin,
    // Next reads its scripts' nonce from the first header, and checks an action's origin against the second.
    "content-security-policy": policy,
    "x-forwarded-host": own.host,
    // Next fetches the page that an action redirects to from this server, which has no TLS even if the proxy has.
    "x-forwarded-proto": "http",
  });
  return true;
}
