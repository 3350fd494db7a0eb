import { messageOf } from "@/lib/base/input-error";
import type { ProviderSettings } from "./provider";

/** `retry`: it may pass. `pause`: no call will work until the user acts. `fail`: this one request is at fault. */
export type Remedy = "retry" | "pause" | "fail";

export class ProviderFault extends Error {
  override readonly name = "ProviderFault";

  constructor(
    message: string,
    readonly remedy: Remedy,
    readonly retryAfterMs: number | null = null,
    /** 408 for a time-out, and null when the server was not reached. */
    readonly status: number | null = null,
  ) {
    super(message);
  }
}

export function isProviderFault(error: unknown): error is ProviderFault {
  return error instanceof Error && error.name === "ProviderFault";
}

/** The fields that both SDKs put on their errors. */
export interface SdkError {
  status?: number;
  headers?: Headers;
  code?: string | null;
  type?: string | null;
  message: string;
  timedOut: boolean;
}

const LONGEST_DETAIL = 400;
const UNKNOWN_MODEL = /(invalid|unknown|not a valid) model|model\b.{0,80}(not found|does not exist)/i;

/** Servers echo keys and addresses in their errors, and neither may be stored or shown. */
export function withoutSecrets(text: string, { key, baseUrl }: ProviderSettings): string {
  const host = baseUrl ? new URL(baseUrl).host : undefined;
  let clean = text;
  if (key) clean = clean.replaceAll(key, "[key]");
  if (host) clean = clean.replaceAll(host, "[address]");
  return clean
    .replace(/\bsk-[\w*.-]{6,}/g, "[key]")
    .replace(/\s+/g, " ")
    .slice(0, LONGEST_DETAIL);
}

export function retryAfterMs(headers: Headers | undefined, now: number = Date.now()): number | null {
  const milliseconds = Number.parseFloat(headers?.get("retry-after-ms") ?? "");
  if (milliseconds >= 0) return milliseconds;
  const after = headers?.get("retry-after");
  if (!after) return null;
  const wait = Number.isNaN(Number(after)) ? Date.parse(after) - now : Number(after) * 1000;
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}

export function faultFromSdk(error: SdkError, settings: ProviderSettings): ProviderFault {
  const { name, urlSetting, keySetting } = settings;
  const { status } = error;
  const said = `It said: ${withoutSecrets(error.message, settings)}`;

  if (error.timedOut)
    return new ProviderFault(
      `${name} did not answer in time. Raise EQUIPOISE_TIMEOUT_SECONDS if the model is slow.`,
      "retry",
      null,
      408,
    );
  if (status === undefined)
    return new ProviderFault(
      `${name} could not be reached. Check that it is running, and check ${urlSetting}.`,
      "retry",
    );
  if (
    status === 402 ||
    /credit balance is too low/i.test(error.message) ||
    [error.code, error.type].some((code) => code === "insufficient_quota" || code === "billing_error")
  ) {
    return new ProviderFault(`${name} says that the account is out of credit. Add credit. ${said}`, "pause");
  }
  if (status === 401 || status === 403) {
    return new ProviderFault(
      `${name} refused access. Check ${keySetting ?? urlSetting}, then restart Equipoise. ${said}`,
      "pause",
    );
  }
  if (status === 404 || error.code === "model_not_found" || (status === 400 && UNKNOWN_MODEL.test(error.message))) {
    return new ProviderFault(
      `${name} does not know this model or address. Check the model id and ${urlSetting}. ${said}`,
      "pause",
    );
  }
  if ([408, 409, 429].includes(status) || status >= 500) {
    return new ProviderFault(`${name} is busy or failing. ${said}`, "retry", retryAfterMs(error.headers), status);
  }
  return new ProviderFault(`${name} rejected the request. ${said}`, "fail", null, status);
}

/** An answer that is no reply: an error inside a 200, a proxy's page, or a body that broke off. */
export function faultFromBody(body: unknown, settings: ProviderSettings): ProviderFault {
  const text = body instanceof Error || typeof body === "string" ? messageOf(body) : JSON.stringify(body ?? null);
  return new ProviderFault(
    `${settings.name} answered with something other than a reply. Check ${settings.urlSetting}. It sent: ${withoutSecrets(text, settings)}`,
    "retry",
  );
}
