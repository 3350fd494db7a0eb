import { formatDuration } from "@/lib/base/wording";
import { UNKNOWN_USAGE, type ModelReply, type ProviderSettings } from "./provider";
import { ProviderFault, withoutSecrets, type Cost } from "./provider-fault";
import { splitThinking } from "./split-thinking";

/** An error that a server sent, in whatever shape. `body` is parsed JSON, or else text. */
export interface ErrorResponse {
  status: number;
  headers?: Headers;
  body: unknown;
  cost?: Cost;
}

interface ErrorBody {
  error?: ErrorBody | string;
  message?: unknown;
  code?: unknown;
  type?: unknown;
  param?: unknown;
  details?: { error_code?: unknown };
  innererror?: { code?: unknown };
  metadata?: { raw?: unknown; reasons?: unknown };
  failed_generation?: unknown;
}

const LONGEST_READ = 4000;
/**
 * These errors mention the token limit too, but it is the prompt that does not fit. The lookahead excludes Groq's error
 * for too high a token limit, which mentions the context.
 */
export const PROMPT_TOO_LONG = /^(?!.*tokens\W+must be).*(context[ _](length|window|size|limit)|prompt is too long)/is;
const FILTERED =
  /content[_ ]?(filter|management policy|policy)|ResponsibleAIPolicy|data_inspection_failed|PROHIBITED_CONTENT|(input|prompt|content|message|request)\b.{0,30}\bflagged/i;
const BAD_GENERATION =
  /json_validate_failed|failed_generation|generated (json|output)|failed to (generate|validate) json|(output|response|reply) (does|did) not (match|conform|follow)/i;
const UNKNOWN_MODEL = /model_not_found|(invalid|unknown|not a valid) model|model\b.{0,80}(not found|does not exist)/i;
const BAD_KEY = /api[ _-]?key.{0,30}(not valid|invalid|expired)|(invalid|incorrect|missing)[ _](x-)?api[ _-]?key/i;
const WORTH_TELLING_MS = 30_000;

/** Errors that fail every call until the account is fixed. Providers send them with status 400, 403 or 429. */
const ACCOUNT_FAULTS: [sign: RegExp, advice: string][] = [
  [
    /spend[_ ]limit|(reached|exceeded) your specified.{0,20} usage limit|hard[_ ]limit/i,
    "says that the account has reached its spend limit. Raise it in the provider's console, or wait until it resets.",
  ],
  [
    /credit balance is too low|insufficient_quota|billing_(error|required|unavailable)/i,
    "says that the account is out of credit. Add credit.",
  ],
  [
    /organi[sz]ation.{0,30}(on[_ ]hold|disabled|suspended)/i,
    "says that the organisation is on hold. Settle that in the provider's console, or use another key.",
  ],
  [
    /workspace[ _-]id|(specify|select|requires?) a workspace/i,
    "needs the key's workspace. Set or correct ANTHROPIC_WORKSPACE_ID, then restart Equipoise.",
  ],
];

function errorIn(body: unknown): ErrorBody {
  // Gemini wraps its error in an array.
  const [outer] = [body].flat() as (ErrorBody | string | null | undefined)[];
  const inner = typeof outer === "object" ? (outer?.error ?? outer) : outer;
  return typeof inner === "object" && inner !== null ? inner : { message: inner };
}

function textsIn(...values: unknown[]): string[] {
  return values.filter((value) => typeof value === "string" && value !== "") as string[];
}

/** The error's message, followed by its codes. Gateways put the real message in `metadata.raw`. */
function wordsIn(body: unknown): string {
  const { message, code, type, param, details, innererror, metadata } = errorIn(body);
  const said = textsIn(message, metadata?.raw).join(" ") || (body ? JSON.stringify(body) : "nothing");
  const codes = textsIn(details?.error_code, innererror?.code, code, type, param);
  return `${said.slice(0, LONGEST_READ)}${codes.length > 0 ? ` (${codes.join(", ")})` : ""}`;
}

/** A gateway that has begun to answer sends its error with 200, and the real status as the error's code. */
export function statusIn(body: unknown): number | undefined {
  const code = Number(errorIn(body).code);
  return code >= 400 && code < 600 ? code : undefined;
}

export function retryAfterMs(headers: Headers | undefined, now: number = Date.now()): number | null {
  const milliseconds = Number.parseFloat(headers?.get("retry-after-ms") ?? "");
  if (milliseconds >= 0) return milliseconds;
  const after = headers?.get("retry-after");
  if (!after) return null;
  const wait = Number.isNaN(Number(after)) ? Date.parse(after) - now : Number(after) * 1000;
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}

export function faultFromResponse(response: ErrorResponse, settings: ProviderSettings): ProviderFault {
  const { name, urlSetting, keySetting } = settings;
  const { status, headers, body } = response;
  const said = wordsIn(body);
  // After a gateway's time-out, the model behind it may have done the work.
  const { cost = [504, 524].includes(status) ? "unknown" : "free" } = response;
  const fault = (remedy: ProviderFault["remedy"], words: string, more: ProviderFault["details"] = {}): ProviderFault =>
    new ProviderFault(`${name} ${words} It said: ${status} ${withoutSecrets(said, settings)}`, remedy, {
      status,
      cost,
      said,
      retryAfterMs: null,
      ...more,
    });

  const ofAccount = status < 500 && ACCOUNT_FAULTS.find(([sign]) => sign.test(said));
  if (ofAccount) return fault("pause", ofAccount[1]);
  if (status === 402) return fault("pause", "says that the account is out of credit. Add credit.");
  if (status === 401 || status === 403 || (status === 400 && BAD_KEY.test(said)))
    return fault("pause", `refused access. Check ${keySetting ?? urlSetting}, then restart Equipoise.`);
  if (status === 404 || (status === 400 && UNKNOWN_MODEL.test(said)))
    return fault("pause", `does not know this model or address. Check the model id and ${urlSetting}.`);
  if ([200, 408, 409, 429].includes(status) || status >= 500) {
    const wait = retryAfterMs(headers);
    const asks = wait && wait > WORTH_TELLING_MS ? `, and asks for a wait of ${formatDuration(wait / 1000)}` : "";
    return fault("retry", `is busy or failing${asks}.`, { retryAfterMs: wait });
  }
  if (PROMPT_TOO_LONG.test(said))
    return fault("fail", "has no room for the prompt. Give the model a larger context, or shorten the prompt.", {
      isTooLong: true,
    });
  return fault("fail", "rejected the request.");
}

/** Turns two kinds of error into replies: a filter's block, and output that broke its schema. Other errors throw. */
export function replyFromError(response: ErrorResponse, settings: ProviderSettings): ModelReply {
  const { status, body, cost } = response;
  const said = wordsIn(body);
  const { failed_generation: generated, metadata } = errorIn(body);
  const shown = withoutSecrets(said, settings);
  const usage = typeof cost === "object" ? cost : UNKNOWN_USAGE;
  const reply = { thinking: null, usage, isFromError: true, raw: { status, error: shown } } as const;
  if ([200, 400, 422].includes(status) && (typeof generated === "string" || BAD_GENERATION.test(said)))
    return { ...reply, ...splitThinking(typeof generated === "string" ? generated : ""), finish: "unknown" };
  // A firewall's HTML page may mention a content filter too, but a firewall blocks every call, not just this turn.
  const isFromApi = typeof body === "object" && [200, 400, 403, 422, 451].includes(status);
  const isOfAccount = BAD_KEY.test(said) || ACCOUNT_FAULTS.some(([sign]) => sign.test(said));
  if (isFromApi && !isOfAccount && (FILTERED.test(said) || Array.isArray(metadata?.reasons)))
    return { ...reply, text: shown, finish: "blocked" };
  throw faultFromResponse(response, settings);
}
