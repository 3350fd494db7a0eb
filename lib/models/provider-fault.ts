import type { ProviderSettings, Usage } from "./provider";

/** `retry`: the fault may be temporary. `pause`: no call works until the user acts. `fail`: this request is bad. */
export type Remedy = "retry" | "pause" | "fail";

/** What a try that gave no result may be charged. */
export type Cost = Usage | "free" | "unknown";

interface Details {
  cost?: Cost;
  /** 408 for a time-out. Unset when no model server was reached. */
  status?: number;
  retryAfterMs?: number | null;
  /** The server's own error message. */
  said?: string;
  /** True if the prompt did not fit the model's context. */
  isTooLong?: boolean;
  /** The name of a refused setting, which the user may choose to continue without. */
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

/** The secrets sent to a provider: its API key, and the values of its headers and of its URL's query string. */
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

/** The fault for a response that is not a model's reply, such as a proxy's error page. */
export function faultFromBody(body: unknown, settings: ProviderSettings, details: Details = {}): ProviderFault {
  const text = typeof body === "string" ? body : JSON.stringify(body ?? null);
  return new ProviderFault(
    `${settings.name} answered with something other than a reply. Check ${settings.urlSetting}. It sent: ${withoutSecrets(text, settings)}`,
    "retry",
    { cost: text.trimStart().startsWith("<") ? "free" : "unknown", ...details },
  );
}
