import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextField } from "@/components/ui/fields";
import { readTypedCount, readTypedNumber } from "@/components/ui/typed-numbers";
import { recordOf } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import {
  EFFORTS,
  SAMPLING_SETTINGS,
  SAMPLING_WORDS,
  writeSetting,
  type Sampling,
  type SamplingSetting,
} from "@/lib/models/sampling";

export type SamplingValues = Record<SamplingSetting, string>;

interface Props {
  values: SamplingValues;
  faultAt(setting: SamplingSetting): string | undefined;
  onChange(changes: Partial<SamplingValues>): void;
  /** What stands under a setting's field. */
  under?: Partial<Record<"temperature" | "effort", ReactNode>>;
}

export const SAMPLING_LABELS = recordOf(SAMPLING_SETTINGS, (setting) => capitalise(SAMPLING_WORDS[setting]));
const EFFORT_CHOICES = ["", ...EFFORTS].map((value) => ({ value, label: value || "The model’s own" }));

export function typedSampling(sampling: Sampling): SamplingValues {
  return recordOf(SAMPLING_SETTINGS, (setting) => writeSetting(sampling, setting));
}

/** Invalid JSON is sent as text, so that the server reports the error under this field's name. */
function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const READERS: Record<SamplingSetting, (text: string) => unknown> = {
  temperature: readTypedNumber,
  topP: readTypedNumber,
  maxTokens: readTypedCount,
  effort: String,
  extra: readJson,
};

/** The sampling settings to send, without the fields that were left empty. */
export function sentSampling(values: SamplingValues): Record<string, unknown> {
  const filled = SAMPLING_SETTINGS.filter((setting) => values[setting].trim() !== "");
  return recordOf(filled, (setting) => READERS[setting](values[setting]));
}

export function SamplingFields({ values, faultAt, onChange, under }: Props): ReactNode {
  const bind = (
    setting: SamplingSetting,
  ): { label: string; value: string; fault?: string; onChange(value: string): void } => ({
    label: SAMPLING_LABELS[setting],
    value: values[setting],
    fault: faultAt(setting),
    onChange: (value) => onChange({ [setting]: value }),
  });
  return (
    <div className="grid grid-cols-2 gap-3">
      <div>
        <TextField inputMode="decimal" {...bind("temperature")} />
        {under?.temperature}
      </div>
      <TextField inputMode="decimal" {...bind("topP")} />
      <TextField inputMode="numeric" {...bind("maxTokens")} />
      <div>
        <SelectField choices={EFFORT_CHOICES} {...bind("effort")} />
        {under?.effort}
      </div>
      <div className="col-span-2">
        <TextField
          hint={'Other fields of the request, as JSON, such as {"seed": 7}.'}
          spellCheck={false}
          {...bind("extra")}
        />
      </div>
    </div>
  );
}

/** `children` says what becomes of a field that is left empty. */
export function SamplingDisclosure({
  children = "What you leave empty is not sent.",
  ...fields
}: Props & { children?: string }): ReactNode {
  return (
    <Disclosure summary="Sampling" openWhen={Object.keys(sentSampling(fields.values)).length > 0}>
      <SamplingFields {...fields} />
      <p className="text-[0.8125rem] text-muted">
        {children} Effort is how hard a model thinks, and thinking is billed. Some models refuse a temperature.
      </p>
    </Disclosure>
  );
}
