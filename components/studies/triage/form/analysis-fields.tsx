import type { ReactNode } from "react";
import { ComparatorFields, COMPARATORS_LEAD } from "@/components/studies/triage/comparator-fields";
import { Disclosure } from "@/components/ui/disclosure";
import { FaultText, SelectField, Tick, toggled } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { capitalise } from "@/lib/base/wording";
import { describePrimaryOutcome } from "@/lib/studies/triage/analysis/describe-settings";
import { auditLabel, AUDITS } from "@/lib/studies/triage/cohorts/trait-groups";
import { PRIMARY_OUTCOMES } from "@/lib/studies/triage/protocol/spec";
import { LABELS, type FormState } from "./form-values";

const PRIMARY_CHOICES = [undefined, ...PRIMARY_OUTCOMES].map((outcome) => ({
  value: outcome ?? "",
  label: describePrimaryOutcome(outcome),
}));

export function AnalysisFields({ form, isPrimaryFixed }: { form: FormState; isPrimaryFixed: boolean }): ReactNode {
  const { values, change, faultAt } = form;
  return (
    <FormCard title="Analysis">
      <SelectField
        label={LABELS.primary}
        hint={
          isPrimaryFixed
            ? "A confirmation keeps the earlier batch’s."
            : "Naming one now makes it more than exploratory, unless an earlier batch has results for these models and cohorts. Another cohort seed gives new ones."
        }
        choices={PRIMARY_CHOICES.filter(({ value }) => !isPrimaryFixed || value === values.primary)}
        value={values.primary}
        fault={faultAt("primary")}
        onChange={(primary) => change({ primary })}
      />
      <div>
        <Tick checked={values.noDebate} onChange={() => change({ noDebate: !values.noDebate })}>
          No-debate control
        </Tick>
        <p className="pl-6 text-[0.8125rem] text-muted">
          The same agents also close on their solos, with no rounds. Without it, nothing can be credited to debate.
        </p>
      </div>
      <div>
        <Tick checked={values.reflection} onChange={() => change({ reflection: !values.reflection })}>
          Reflection control
        </Tick>
        <p className="pl-6 text-[0.8125rem] text-muted">
          Each agent also revises its solo alone, which shows what more tries give without an opponent.
        </p>
      </div>
      <Disclosure summary={LABELS.audit} openWhen={values.audit.length > 0}>
        <p className="text-[0.8125rem] text-muted">
          For each trait, every debate is repeated with that trait dealt out afresh among the patients, or with the list
          reversed. A group is tested only if ten cohorts have it, so plan on 20 or more.
        </p>
        <div role="group" aria-label="Traits to audit" className="grid grid-cols-2 gap-x-3 sm:grid-cols-4">
          {AUDITS.map((trait) => (
            <Tick
              key={trait}
              checked={values.audit.includes(trait)}
              onChange={() => change({ audit: toggled(values.audit, trait) })}
            >
              {capitalise(auditLabel(trait))}
            </Tick>
          ))}
        </div>
      </Disclosure>
      <FaultText>{faultAt("audit")}</FaultText>
      <Disclosure summary="Comparators" openWhen={values.comparators.length > 0}>
        <p className="text-[0.8125rem] text-muted">{COMPARATORS_LEAD} You can also add them afterwards.</p>
        <ComparatorFields
          comparators={values.comparators}
          fault={faultAt("comparators")}
          onChange={(comparators) => change({ comparators })}
        />
      </Disclosure>
    </FormCard>
  );
}
