import type { ProviderSettings, Usage } from "./provider";

/** `retry`: it may pass. `pause`: no call will work until the user acts. `fail`: this one request is at fault. */
export type Remedy = "retry" | "pause" | "fail";

/** What a try that gave no result may be charged. */
export type Cost = Usage | "free" | "unknown";

interface Details {
  cost?: Cost;
  /** 408 for a time-out. Unset when no model server was reached. */
  status?: number;
  retryAfterMs?: number | null;
  /** The server's own words. */
  said?: string;
  /** The setting that the user may go on without. */
  waiver?: string;
}

export class ProviderFault extends Error {
  override readonly name = "ProviderFault";

  constructor(
    message: string,
    readonly remedy: Remedy,
    readonly details: Details = {},
  ) {
    super(message);
  }
}

export function isProviderFault(error: unknown): error is ProviderFault {
  return error instanceof Error && error.name === "ProviderFault";
}

const LONGEST_DETAIL = 400;
/** A shorter value, such as a header's "1", is no secret and would blank out half of a message. */
const SHORTEST_SECRET = 8;

/** All that is sent to a provider to gain access: its key, and the values of its headers and of its address's query. */
export function listCredentials({ key, baseUrl, headers }: ProviderSettings): string[] {
  const query = baseUrl ? [...new URL(baseUrl).searchParams].filter(([name]) => name !== "api-version") : [];
  const values = [...Object.entries(headers), ...query].map(([, value]) => value.replace(/^Bearer /i, ""));
  return [...(key ? [key] : []), ...values.filter(({ length }) => length >= SHORTEST_SECRET)];
}

/** Servers echo keys and addresses in their errors, and neither may be stored or shown. */
export function withoutSecrets(text: string, settings: ProviderSettings): string {
  const clean = listCredentials(settings).reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
  return (settings.baseUrl ? clean.replaceAll(new URL(settings.baseUrl).host, "[address]") : clean)
    .replace(/\bsk-[\w*.-]{6,}/g, "[key]")
    .replace(/\s+/g, " ")
    .slice(0, LONGEST_DETAIL);
}

/** An answer that is no reply, such as a proxy's page. */
export function faultFromBody(body: unknown, settings: ProviderSettings, details: Details = {}): ProviderFault {
  const text = typeof body === "string" ? body : JSON.stringify(body ?? null);
  return new ProviderFault(
    `${settings.name} answered with something other than a reply. Check ${settings.urlSetting}. It sent: ${withoutSecrets(text, settings)}`,
    "retry",
    { cost: text.trimStart().startsWith("<") ? "free" : "unknown", ...details },
  );
}
