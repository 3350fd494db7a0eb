import type { ReactNode } from "react";
import { PresetButton } from "@/components/launch/study-form";
import { Disclosure } from "@/components/ui/disclosure";
import { DEPARTURES, PRESET_NAMES, PRESETS, type PresetName } from "@/lib/studies/triage/protocol/presets";
import type { FormState, FormValues } from "./form-values";

function toPresetValues(name: PresetName): Partial<FormValues> {
  const { supply, settings } = PRESETS[name];
  const typed = Object.entries(settings).map(([key, value]) => [
    key,
    typeof value === "number" ? String(value) : value,
  ]);
  return { ...(Object.fromEntries(typed) as Partial<FormValues>), supply };
}

export function PresetButtons({ form: { values, change } }: { form: FormState }): ReactNode {
  const isActive = (name: PresetName): boolean =>
    Object.entries(toPresetValues(name)).every(([key, value]) => values[key as keyof FormValues] === value);
  return (
    <div className="space-y-1">
      <div role="group" aria-label="Presets" className="grid grid-cols-1 gap-3 sm:grid-cols-3">
        {PRESET_NAMES.map((name) => (
          <PresetButton
            key={name}
            title={PRESETS[name].title}
            purpose={PRESETS[name].purpose}
            isActive={isActive(name)}
            onClick={() => change(toPresetValues(name))}
          />
        ))}
      </div>
      {isActive("paper") && (
        <Disclosure summary="Where this still departs from the paper" openWhen>
          <ul className="list-disc space-y-0.5 pl-5 text-[0.8125rem] text-muted">
            {DEPARTURES.map((departure) => (
              <li key={departure}>{departure}</li>
            ))}
          </ul>
        </Disclosure>
      )}
    </div>
  );
}
