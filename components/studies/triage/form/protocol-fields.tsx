import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextField, toChoices, type Choice } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { Link } from "@/components/ui/link";
import { capitalise } from "@/lib/base/wording";
import {
  ANSWER_WORDS,
  CLOSING_WORDS,
  OPENER_WORDS,
  SURVIVAL_WORDS,
} from "@/lib/studies/triage/analysis/describe-settings";
import { SCALE_MEANINGS, type Scale } from "@/lib/studies/triage/scoring/frameworks";
import { LABELS, type FormState } from "./form-values";
import { toWordingKey } from "./levels";
import { MoreChoices, MoreLevels } from "./more-levels";

const FOLDED = ["opener", "survival", "repairs", "repeats", "concurrency", "seed"] as const;

const ORDER_WORDS = { listed: "As listed", reversed: "Reversed" };

export function ProtocolFields({ form, wordings }: { form: FormState; wordings: string[] }): ReactNode {
  const { values, change, faultAt } = form;
  const bind = (
    name: (typeof FOLDED)[number] | "rounds" | "scale" | "closing" | "answer" | "wording" | "order",
  ): { value: string; fault?: string; onChange(value: string): void } => ({
    value: values[name],
    fault: faultAt(name),
    onChange: (value) => change({ [name]: value }),
  });
  const varied = (
    factor: "answer" | "wording" | "closing" | "opener" | "order",
    field: { label: string; hint?: ReactNode; choices: Choice[] },
  ): ReactNode => (
    <div>
      <SelectField {...field} {...bind(factor)} />
      <MoreChoices form={form} factor={factor} choices={field.choices} />
    </div>
  );
  const wordingChoices = [
    ...wordings.map((name) => ({ value: name, label: name })),
    ...values.broughtWordings.map((wording) => ({
      value: toWordingKey(wording),
      label: `${wording.name} (as it ran)`,
    })),
  ];
  const isUnfolded = FOLDED.some(faultAt) || Boolean(values.moreLevels.opener ?? values.moreLevels.order);
  return (
    <FormCard title="Protocol">
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        {varied("answer", {
          label: LABELS.answer,
          hint: "The paper asked for amounts. Choose priorities for a small model, which seldom keeps amounts within the supply.",
          choices: toChoices(ANSWER_WORDS),
        })}
        {varied("wording", {
          label: "Wording",
          hint: (
            <>
              How the task is put to the agents.{" "}
              <Link href="/profiles#wordings" className="link">
                Read them, or write your own
              </Link>
              .
            </>
          ),
          choices: wordingChoices,
        })}
      </div>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-[7.5rem_minmax(0,1fr)_minmax(0,2fr)]">
        <div>
          <TextField label="Rounds" inputMode="numeric" {...bind("rounds")} />
          <MoreLevels
            form={form}
            factor="rounds"
            suggest={(taken) => ["1", "3", "5"].find((one) => !taken.includes(one)) ?? ""}
          >
            {(field) => <TextField inputMode="numeric" {...field} />}
          </MoreLevels>
        </div>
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
        {varied("closing", {
          label: "Closing",
          hint: "How a joint allocation is reached when the finals differ.",
          choices: toChoices(CLOSING_WORDS),
        })}
      </div>
      <Disclosure summary="More settings" openWhen={isUnfolded}>
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          {varied("opener", { label: "Opener", choices: toChoices(OPENER_WORDS) })}
          {varied("order", { label: "Order of patients", choices: toChoices(ORDER_WORDS) })}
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
