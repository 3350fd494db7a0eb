import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextField, toChoices, type Choice } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { Link } from "@/components/ui/link";
import { distinct } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import {
  ANSWER_WORDS,
  CLOSING_WORDS,
  describeQuorum,
  OPENER_WORDS,
  SURVIVAL_WORDS,
} from "@/lib/studies/triage/analysis/describe-settings";
import { SCALE_MEANINGS, type Scale } from "@/lib/studies/triage/scoring/frameworks";
import { hasQuorum, LABELS, type FormState } from "./form-values";
import { listSharedSeats, toWordingKey } from "./levels";
import { MoreChoices, MoreLevels } from "./more-levels";

const FOLDED = ["opener", "survival", "repairs", "repeats", "concurrency", "seed"] as const;

const ORDER_WORDS = { listed: "As listed", reversed: "Reversed" };

export function ProtocolFields({ form, wordings }: { form: FormState; wordings: string[] }): ReactNode {
  const { values, change, faultAt } = form;
  const bind = (
    name: (typeof FOLDED)[number] | "rounds" | "scale" | "closing" | "answer" | "wording" | "order" | "quorum",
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
  const seats: string[] = listSharedSeats(values);
  const offered = ["alternate", ...seats, seats.length > 2 ? "each" : "both", "together"];
  const chosen = [values.opener, ...(values.moreLevels.opener ?? [])];
  const openers = toChoices(OPENER_WORDS).filter(({ value }) => offered.includes(value) || chosen.includes(value));
  const quorums = distinct(["all", "majority", values.quorum]).map((value) => ({
    value,
    label: describeQuorum({ quorum: Number(value) || (value as "all" | "majority") }),
  }));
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
      {hasQuorum(values) && (
        <SelectField
          label="Quorum"
          hint="Who must accept a draft, its author included. A seat that gives no usable vote is left out."
          choices={quorums}
          {...bind("quorum")}
        />
      )}
      <Disclosure summary="More settings" openWhen={isUnfolded}>
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          {varied("opener", { label: "Opener", choices: openers })}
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
