import { z } from "zod";
import type { ModelReply, ModelRequest } from "./provider";

export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export const SAMPLING_SETTINGS = ["temperature", "topP", "maxTokens", "effort", "extra"] as const;
export type SamplingSetting = (typeof SAMPLING_SETTINGS)[number];

export const SAMPLING_WORDS: Record<SamplingSetting, string> = {
  temperature: "temperature",
  topP: "top p",
  maxTokens: "token limit",
  effort: "effort",
  extra: "extra fields",
};

const LONGEST_EXTRA = 4000;
/**
 * Fields that `extra` may not set: Equipoise sets them itself, or could not read the reply with them. A gateway would
 * take the last three as its own settings.
 */
const OWN_FIELDS = [
  ...["model", "messages", "system", "stream", "stream_options", "response_format", "output_config", "output_format"],
  ...["max_tokens", "max_completion_tokens", "temperature", "top_p", "reasoning_effort", "prompt_cache_options"],
  ...["n", "tools", "tool_choice", "workspace_id", "api_key", "api_base", "base_url"],
];

const extraSchema = z
  .record(z.string(), z.unknown(), 'Give a JSON object, such as {"seed": 7}.')
  .superRefine((extra, context) => {
    if (JSON.stringify(extra).length > LONGEST_EXTRA) context.addIssue(`Give at most ${LONGEST_EXTRA} characters.`);
    for (const field of OWN_FIELDS.filter((own) => own in extra))
      context.addIssue(`"${field}" cannot be replaced from here. Remove it, and use its own setting if it has one.`);
  });

export const samplingShape = {
  temperature: z.number().min(0).max(2).optional(),
  topP: z.number().gt(0).max(1).optional(),
  /** Counts thinking as well as the answer. */
  maxTokens: z.int().min(1).max(1_000_000).optional(),
  effort: z.enum(EFFORTS).optional(),
  extra: extraSchema.optional().describe("Other fields of the request, such as seed or service_tier"),
};

export type Sampling = z.output<z.ZodObject<typeof samplingShape>>;

/** A seat's sampling settings override its profile's. */
export function mergeSampling(seat: Sampling, profile: Sampling): Sampling {
  return Object.fromEntries(SAMPLING_SETTINGS.map((setting) => [setting, seat[setting] ?? profile[setting]]));
}

/** A setting's value as text for a form or a table cell. Empty if the setting is unset. */
export function writeSetting(sampling: Sampling, setting: SamplingSetting): string {
  const value = sampling[setting] ?? "";
  if (typeof value !== "object") return String(value);
  return Object.keys(value).length > 0 ? JSON.stringify(value) : "";
}

/** One sampling setting that the user chose. Each extra field is a separate setting, named as in `extra.seed`. */
export interface ChosenSetting {
  name: string;
  words: string;
  value: string;
}

export function listChosen({ extra = {}, ...own }: Sampling): ChosenSetting[] {
  return [
    ...SAMPLING_SETTINGS.flatMap((name) =>
      name === "extra" || own[name] === undefined ? [] : { name, words: SAMPLING_WORDS[name], value: `${own[name]}` },
    ),
    ...Object.entries(extra).map(([field, value]) => ({
      name: `extra.${field}`,
      words: `field ${field}`,
      value: JSON.stringify(value),
    })),
  ];
}

/** The start of the warning about a refused setting. The functions below match on it to find what was not sent. */
export function describeRefusal(model: string, { words, value }: ChosenSetting): string {
  return `${model} refused the ${words} of ${value},`;
}

function listRefusers(setting: ChosenSetting, models: string[], warnings: string[]): string[] {
  return models.filter((model) => warnings.some((warning) => warning.startsWith(describeRefusal(model, setting))));
}

export function withoutSettings(sampling: Sampling, isLeftOut: (setting: ChosenSetting) => boolean): Sampling {
  const kept = structuredClone(mergeSampling(sampling, {}));
  for (const { name } of listChosen(sampling).filter(isLeftOut)) {
    if (name.startsWith("extra.")) delete kept.extra?.[name.slice("extra.".length)];
    else kept[name as SamplingSetting] = undefined;
  }
  return kept;
}

/** Removes the settings that any of `models` refused, according to a batch's or a reply's `warnings`. */
export function withoutRefused(sampling: Sampling, models: string[], warnings: string[] = []): Sampling {
  return withoutSettings(sampling, (setting) => listRefusers(setting, models, warnings).length > 0);
}

/** Describes each chosen setting, and notes which of `models` refused it. */
export function describeSampling(sampling: Sampling, models: string[] = [], warnings: string[] = []): string[] {
  return listChosen(sampling).map((setting) => {
    const refusers = listRefusers(setting, models, warnings).join(" and ");
    return `${setting.words} ${setting.value}${refusers && ` (refused by ${refusers}, and not used there)`}`;
  });
}

/** The settings that were sent. For a reply stored without `sent`, they are inferred from its warnings. */
export function samplingSent({ model, sampling = {} }: ModelRequest, { sent, warnings }: ModelReply): Sampling {
  return sent?.sampling ?? withoutRefused(sampling, [model], warnings);
}
