import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/fields";
import { numberOf, numbersOf } from "@/components/ui/typed-numbers";
import { recordOf } from "@/lib/base/collections";
import type { Sampling } from "@/lib/models/provider";
import { SAMPLING_SETTINGS, type SamplingSetting } from "@/lib/study/sampling";
import type { Estimate } from "./cost-estimate";
import type { ModelSources } from "./model-picker";
import { SamplingFields } from "./sampling-fields";
import type { Launch, Launcher } from "./use-launch";

export interface StudyFormProps<Spec> extends ModelSources {
  start: Spec;
  launch: Launch;
  estimate: Estimate;
}

export type NumberLabels<Key extends string> = Record<Key, { label: string; hint?: string }>;

export function typedNumbers<Key extends string>(
  labels: NumberLabels<Key>,
  spec: NoInfer<Record<Key, number>>,
): Record<Key, string> {
  return recordOf(Object.keys(labels) as Key[], (key) => String(spec[key]));
}

/** An empty field is sent as it is, so that it is refused and not replaced by a default. */
export function sentNumbers(typed: Record<string, string>): Record<string, number | string> {
  return Object.fromEntries(Object.entries(typed).map(([name, text]) => [name, numberOf(text)]));
}

export function NumberFields<Key extends string>({
  labels,
  values,
  onChange,
  faultAt,
}: { labels: NumberLabels<Key>; values: Record<Key, string>; onChange(values: Record<Key, string>): void } & Pick<
  Launcher,
  "faultAt"
>): ReactNode {
  return (
    <div className="grid grid-cols-2 gap-4 sm:grid-cols-3">
      {(Object.keys(labels) as Key[]).map((key) => (
        <TextField
          key={key}
          {...labels[key]}
          inputMode="decimal"
          value={values[key]}
          fault={faultAt(key)}
          onChange={(text) => onChange({ ...values, [key]: text })}
        />
      ))}
    </div>
  );
}

export type SamplingValues = Record<SamplingSetting, string>;

export function typedSampling(sampling: Sampling): SamplingValues {
  return recordOf(SAMPLING_SETTINGS, (setting) => String(sampling[setting] ?? ""));
}

export function SamplingDisclosure({
  values,
  onChange,
  faultAt,
}: { values: SamplingValues; onChange(values: SamplingValues): void } & Pick<Launcher, "faultAt">): ReactNode {
  return (
    <Disclosure summary="Sampling" openWhen={Object.keys(numbersOf(values)).length > 0}>
      <SamplingFields values={values} faultAt={faultAt} onChange={(changes) => onChange({ ...values, ...changes })} />
      <p className="text-[0.8125rem] text-muted">What you leave empty is not sent. Some models refuse a temperature.</p>
    </Disclosure>
  );
}
