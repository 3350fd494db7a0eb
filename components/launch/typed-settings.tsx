import type { ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { readTypedCount } from "@/components/ui/typed-numbers";
import { recordOf } from "@/lib/base/collections";
import type { Estimate } from "./cost-estimate";
import type { ModelSources } from "./model-picker";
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
export function sentNumbers(typed: Record<string, string>, read = readTypedCount): Record<string, number | string> {
  return Object.fromEntries(Object.entries(typed).map(([name, text]) => [name, read(text)]));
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
