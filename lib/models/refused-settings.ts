import { PROMPT_TOO_LONG } from "./error-response";
import type { ModelReply, ModelRequest, Quirks } from "./provider";
import { isProviderFault, ProviderFault } from "./provider-fault";
import { describeRefusal, listChosen, withoutSettings, type ChosenSetting } from "./sampling";

export const TOKEN_LIMIT = /max_(completion_|output_|new_)?tokens/i;
const MENTIONS: Record<string, RegExp> = {
  temperature: /temperature/i,
  topP: /top[_ -]?p\b/i,
  maxTokens: TOKEN_LIMIT,
  effort: /effort|support (thinking|reasoning)/i,
};
const SCHEMA = /response_format|output_config|output_format|schema|structured output|grammar/i;
const REJECTED =
  /support|unavailable|not (permitted|allowed|available|implemented)|unknown|unrecogni|unexpected|invalid|must be|too (complex|large|many)|(failed|unable) to (parse|compile|convert)/i;
const STATED_MAXIMUM =
  /(?:\d >|at most|up to|less than or equal to|<=|maximum(?: value)?(?: of| is)|\[\d+,)[ `'"]*(\d[\d,]*\d)/i;

/** Each is a field that Equipoise adds by itself, so doing without it changes no experiment. */
const OWN_FIELDS: [quirk: Exclude<keyof Quirks, "mostTokens">, sign: RegExp][] = [
  ["refusesBreakpoints", /prompt_cache/i],
  ["refusesThinkingField", /thinking/i],
  ["needsNewLimitName", /use .?max_completion_tokens/i],
];

/** The words of a rejection that may be about a setting, or null. */
export function complaintIn(error: unknown): string | null {
  const { status = 0, said = "" } = isProviderFault(error) && error.remedy === "fail" ? error.details : {};
  return [400, 422].includes(status) && !PROMPT_TOO_LONG.test(said) ? said : null;
}

export function statedMaximum(complaint: string): number | undefined {
  return Number(STATED_MAXIMUM.exec(complaint)?.[1]?.replaceAll(",", "")) || undefined;
}

function isMentioned({ name }: ChosenSetting, complaint: string): boolean {
  return MENTIONS[name]?.test(complaint) ?? complaint.split(/\W+/).includes(name.replace("extra.", ""));
}

/** How one model's requests must differ from what is asked. A call works on a copy, which is kept if it succeeds. */
export class Adjustments {
  constructor(
    readonly quirks: Quirks = {},
    /** With their values, since a model may refuse one value and take another. */
    private readonly refused: ChosenSetting[] = [],
    private refusesSchema: boolean = false,
  ) {}

  copy(): Adjustments {
    return new Adjustments({ ...this.quirks }, [...this.refused], this.refusesSchema);
  }

  adopt({ quirks, refused, refusesSchema }: Adjustments): void {
    Object.assign(this.quirks, quirks);
    this.refused.push(...refused.filter((setting) => !this.isRefused(setting)));
    this.refusesSchema ||= refusesSchema;
  }

  apply(request: ModelRequest): ModelRequest {
    const sampling = withoutSettings(request.sampling ?? {}, (setting) => this.isRefused(setting));
    if (sampling.maxTokens) sampling.maxTokens = Math.min(sampling.maxTokens, this.quirks.mostTokens ?? Infinity);
    return { ...request, sampling, format: this.refusesSchema ? undefined : request.format };
  }

  /** True if the complaint names a field of Equipoise's own that can now be left out. */
  dropOwnField(complaint: string, sent: ModelRequest): boolean {
    // Thinking rules these out on Anthropic. To turn it off for their sake would change the experiment unseen.
    const clashes = listChosen(sent.sampling ?? {}).filter(({ name }) => name === "temperature" || name === "topP");
    if (clashes.some((setting) => isMentioned(setting, complaint))) return false;
    const [quirk] = OWN_FIELDS.find(([name, sign]) => !this.quirks[name] && sign.test(complaint)) ?? [];
    if (quirk) this.quirks[quirk] = true;
    return quirk !== undefined;
  }

  /** The same for the schema and the user's settings. One that the user has not waived pauses the batch. */
  dropSetting(fault: ProviderFault, sent: ModelRequest, waivers: readonly string[]): boolean {
    const { said = "" } = fault.details;
    const blamed = listChosen(sent.sampling ?? {}).find((setting) => isMentioned(setting, said));
    if (blamed && !waivers.includes(blamed.name)) {
      const message = `${describeRefusal(sent.model, blamed)} so the experiment would not be the one that you set up. ${fault.message}`;
      throw new ProviderFault(message, "pause", { waiver: blamed.name });
    }
    if (blamed) {
      if (this.isRefused(blamed)) return false;
      this.refused.push(blamed);
      return true;
    }
    if (!sent.format || !SCHEMA.test(said) || !REJECTED.test(said)) return false;
    this.refusesSchema = true;
    return true;
  }

  private isRefused({ name, value }: ChosenSetting): boolean {
    return this.refused.some((setting) => setting.name === name && setting.value === value);
  }
}

/** What a reply records when it was not asked for as the study asked. */
export function describeChanges(asked: ModelRequest, sent: ModelRequest): Pick<ModelReply, "warnings" | "sent"> {
  const used = listChosen(sent.sampling ?? {});
  const warnings = listChosen(asked.sampling ?? {}).flatMap((setting) => {
    const value = used.find(({ name }) => name === setting.name)?.value;
    const instead = value === undefined ? "without it" : `with its own maximum of ${value}`;
    return value === setting.value ? [] : `${describeRefusal(asked.model, setting)} so its calls were made ${instead}.`;
  });
  if (asked.format && !sent.format)
    warnings.push(
      `${asked.model} refused the reply schema, so its calls were made without it, and only the prompt describes the format.`,
    );
  return warnings.length > 0
    ? { warnings, sent: { sampling: sent.sampling ?? {}, hasFormat: Boolean(sent.format) } }
    : {};
}
