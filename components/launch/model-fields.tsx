import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { RULES } from "@/lib/models/model-name";
import type { Speaker } from "@/lib/triage/debate/debate";
import { SAMPLING_SETTINGS } from "@/lib/study/sampling";
import type { FormState, SeatValues } from "./form-values";
import { ModelPicker, type ModelSources } from "./model-picker";
import { SamplingFields } from "./sampling-fields";

export function ModelFields({ form, seat, ...sources }: ModelSources & { form: FormState; seat: Speaker }): ReactNode {
  const values = form.values[seat];
  const change = (changes: Partial<SeatValues>): void => form.change({ [seat]: { ...values, ...changes } });
  const faultAt = (field: string): string | undefined => form.faultAt(`${seat}.${field}`);
  const hasSampling = SAMPLING_SETTINGS.some((setting) => values[setting] !== "" || faultAt(setting));
  return (
    <div className="space-y-3">
      <ModelPicker value={values} fault={faultAt("model")} onChange={change} {...sources} />
      {values.provider !== RULES && (
        <Disclosure summary="Sampling" openWhen={hasSampling}>
          <SamplingFields values={values} faultAt={faultAt} onChange={change} />
          <p className="text-[0.8125rem] text-muted">
            What you leave empty comes from each profile, or else is not sent. Some models refuse a temperature.
          </p>
        </Disclosure>
      )}
    </div>
  );
}
