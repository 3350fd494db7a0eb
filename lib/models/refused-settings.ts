import type { ModelRequest, ProviderSettings } from "./provider";
import { isProviderFault } from "./provider-fault";

const SETTINGS = {
  temperature: { mention: /temperature/i, words: "the temperature" },
  topP: { mention: /top[_ -]?p\b/i, words: "the top p" },
  maxTokens: { mention: /max_(completion_|output_)?tokens/i, words: "the token limit" },
  format: {
    mention: /response_format|output_config|output_format|schema|structured output|grammar/i,
    words: "the reply schema",
  },
};

export type Setting = keyof typeof SETTINGS;

/** Anthropic requires a limit, and every model of theirs allows this one. */
const SAFE_ANTHROPIC_LIMIT = 4096;
/** Such an error names the token limit too, but the prompt is what does not fit. */
const ABOUT_THE_PROMPT = /context (length|window|size|limit)|prompt is too long/i;

function valueOf({ format, sampling }: ModelRequest, setting: Setting): unknown {
  return setting === "format" ? format && "any" : sampling?.[setting];
}

/** A model may refuse one value and take another, so what is remembered is the value. */
export function keyOf(request: ModelRequest, setting: Setting): string {
  return `${request.model} ${setting} ${JSON.stringify(valueOf(request, setting))}`;
}

export function knownRefusals(request: ModelRequest, remembered: ReadonlySet<string> | undefined): Setting[] {
  return (Object.keys(SETTINGS) as Setting[]).filter((setting) => remembered?.has(keyOf(request, setting)));
}

/** The setting that a rejection names, if it was sent. */
export function blamedSetting(
  error: unknown,
  request: ModelRequest,
  dropped: Setting[],
  api: ProviderSettings["api"],
): Setting | undefined {
  if (!isProviderFault(error) || ![400, 422].includes(error.status ?? 0) || ABOUT_THE_PROMPT.test(error.message))
    return undefined;
  const wasSent = (setting: Setting): boolean =>
    !dropped.includes(setting) &&
    (valueOf(request, setting) !== undefined || (setting === "maxTokens" && api === "anthropic"));
  return (Object.keys(SETTINGS) as Setting[]).find(
    (setting) => wasSent(setting) && SETTINGS[setting].mention.test(error.message),
  );
}

export function without(request: ModelRequest, dropped: Setting[], api: ProviderSettings["api"]): ModelRequest {
  const sampling = { ...request.sampling };
  for (const setting of dropped)
    if (setting !== "format")
      sampling[setting] = setting === "maxTokens" && api === "anthropic" ? SAFE_ANTHROPIC_LIMIT : undefined;
  return { ...request, sampling, format: dropped.includes("format") ? undefined : request.format };
}

export function describeDrop(request: ModelRequest, setting: Setting, api: ProviderSettings["api"]): string {
  const value = setting === "format" ? undefined : request.sampling?.[setting];
  const instead =
    setting === "format"
      ? "without it, and only the prompt describes the format"
      : setting === "maxTokens" && api === "anthropic"
        ? `with a limit of ${SAFE_ANTHROPIC_LIMIT}`
        : "without it";
  return `${request.model} refused ${SETTINGS[setting].words}${value === undefined ? "" : ` of ${value}`}, so its calls were made ${instead}.`;
}
