import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextField, toChoices } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { capitalise } from "@/lib/base/wording";
import {
  ANSWER_WORDS,
  CLOSING_WORDS,
  OPENER_WORDS,
  SURVIVAL_WORDS,
} from "@/lib/studies/triage/analysis/describe-settings";
import { SCALE_MEANINGS, type Scale } from "@/lib/studies/triage/scoring/frameworks";
import { LABELS, type FormState } from "./form-values";

const FOLDED = ["opener", "survival", "repairs", "repeats", "concurrency", "seed"] as const;

export function ProtocolFields({ form: { values, change, faultAt } }: { form: FormState }): ReactNode {
  const bind = (
    name: (typeof FOLDED)[number] | "rounds" | "scale" | "closing" | "answer",
  ): { value: string; fault?: string; onChange(value: string): void } => ({
    value: values[name],
    fault: faultAt(name),
    onChange: (value) => change({ [name]: value }),
  });
  return (
    <FormCard title="Protocol">
      <SelectField
        label={LABELS.answer}
        hint="The paper asked for amounts. Choose priorities for a small model, which seldom keeps amounts within the supply."
        choices={toChoices(ANSWER_WORDS)}
        {...bind("answer")}
      />
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-[5rem_minmax(0,1fr)_minmax(0,2fr)]">
        <TextField label="Rounds" inputMode="numeric" {...bind("rounds")} />
        <SelectField
          label="Scale"
          hint={
            values.scale
              ? `${capitalise(SCALE_MEANINGS[values.scale as Scale])}.`
              : "Presence if a cohort does not say how much is needed."
          }
          choices={toChoices({ "": "Dose if possible", dose: "Dose", presence: "Presence" })}
          {...bind("scale")}
        />
        <SelectField
          label="Closing"
          hint="How a joint allocation is reached when the finals differ."
          choices={toChoices(CLOSING_WORDS)}
          {...bind("closing")}
        />
      </div>
      <Disclosure summary="More settings" openWhen={FOLDED.some(faultAt)}>
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          <SelectField label="Opener" choices={toChoices(OPENER_WORDS)} {...bind("opener")} />
          <SelectField label={LABELS.survival} choices={toChoices(SURVIVAL_WORDS)} {...bind("survival")} />
          <TextField
            label="Repairs"
            hint="How often a faulty reply goes back to its agent. The paper allowed none."
            inputMode="numeric"
            {...bind("repairs")}
          />
          <TextField label="Repeats" hint="How often each debate is run." inputMode="numeric" {...bind("repeats")} />
          <TextField
            label={LABELS.concurrency}
            hint="Use 1 or 2 for a model on this computer."
            inputMode="numeric"
            {...bind("concurrency")}
          />
          <TextField label={LABELS.seed} inputMode="numeric" {...bind("seed")} />
        </div>
      </Disclosure>
    </FormCard>
  );
}
