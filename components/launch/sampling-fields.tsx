import type { ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { capitalise } from "@/lib/base/wording";
import { SAMPLING_SETTINGS, SAMPLING_WORDS, type SamplingSetting } from "@/lib/study/sampling";

interface Props {
  values: Record<SamplingSetting, string>;
  faultAt(setting: SamplingSetting): string | undefined;
  onChange(changes: Partial<Record<SamplingSetting, string>>): void;
}

export function SamplingFields({ values, faultAt, onChange }: Props): ReactNode {
  return (
    <div className="grid grid-cols-3 gap-3">
      {SAMPLING_SETTINGS.map((setting) => (
        <TextField
          key={setting}
          label={capitalise(SAMPLING_WORDS[setting])}
          inputMode="decimal"
          value={values[setting]}
          fault={faultAt(setting)}
          onChange={(value) => onChange({ [setting]: value })}
        />
      ))}
    </div>
  );
}
