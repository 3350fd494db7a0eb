import { SIGNED_OUT } from "@/lib/access/roles";

export const NO_ANSWER = "Equipoise did not answer. Check that it is running, then try again.";
const TOO_LARGE = "The proxy in front of Equipoise refused this as too large.";

async function describeRefusal(response: Response): Promise<string> {
  if (response.status === 401) return SIGNED_OUT;
  // A proxy's own error page is not JSON.
  const body = (await response.json().catch(() => null)) as { error?: { message?: string } } | null;
  return body?.error?.message ?? (response.status === 413 ? TOO_LARGE : NO_ANSWER);
}

/** `fetch` for the dashboard's own routes. A failure is thrown with its cause, in words for the user. */
export async function request(href: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(href, init).catch(() => null);
  if (response?.ok) return response;
  throw new Error(response ? await describeRefusal(response) : NO_ANSWER);
}

/** The browser saves the file as it arrives, but would not say why one is refused. So the route is asked first. */
export async function download(href: string): Promise<void> {
  // The answer to HEAD has no body, so the cause takes a second request.
  await request(href, { method: "HEAD" }).catch(async () => (await request(href)).body?.cancel());
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}
