import { useState, type ReactNode } from "react";
import { FaultText, SelectField, TextField, Tick, toggled } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { distinct } from "@/lib/base/collections";
import { formatCount } from "@/lib/base/wording";
import type { CohortName } from "@/lib/store/cohorts";
import { LABELS, type FormState } from "./form-values";
import { MoreChoices } from "./more-levels";

const MOST_LISTED = 200;
const SUPPLIES = [
  { value: "standard", label: "Standard (3 ICU beds)" },
  { value: "tight", label: "Tight (2 ICU beds)" },
];

function StoredCohorts({
  form: { values, change, faultAt },
  cohorts,
}: {
  form: FormState;
  cohorts: CohortName[];
}): ReactNode {
  const [search, setSearch] = useState("");
  const found = cohorts.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const chosen = new Set(values.cohortIds);
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-end gap-2">
        <div className="grow">
          <TextField label="Find a cohort" type="search" value={search} onChange={setSearch} />
        </div>
        <button
          type="button"
          className="button"
          onClick={() => change({ cohortIds: distinct([...values.cohortIds, ...found.map(({ id }) => id)]) })}
        >
          Choose all {formatCount(found.length)}
        </button>
        <button type="button" className="button" onClick={() => change({ cohortIds: [] })}>
          Choose none
        </button>
      </div>
      <div
        role="group"
        aria-label="Stored cohorts"
        className="grid max-h-56 grid-cols-1 overflow-y-auto rounded-md border px-3 py-2 sm:grid-cols-2"
      >
        {found.slice(0, MOST_LISTED).map(({ id, name }) => (
          <Tick key={id} checked={chosen.has(id)} onChange={() => change({ cohortIds: toggled(values.cohortIds, id) })}>
            {name}
          </Tick>
        ))}
        {found.length === 0 && <p className="text-sm text-muted">No stored cohort has that in its name.</p>}
      </div>
      <p className="text-[0.8125rem] text-muted">
        {formatCount(chosen.size)} chosen.
        {found.length > MOST_LISTED && ` The first ${MOST_LISTED} are listed; search to find others.`}
      </p>
      <FaultText>{faultAt("cohorts")}</FaultText>
    </div>
  );
}

export function CohortFields({
  form,
  cohorts,
  children,
}: {
  form: FormState;
  cohorts: CohortName[];
  children: ReactNode;
}): ReactNode {
  const { values, change, faultAt } = form;
  return (
    <FormCard title="Cohorts">
      <div role="radiogroup" aria-label="Source of cohorts" className="flex flex-wrap gap-x-6">
        <Tick
          type="radio"
          name="source"
          checked={values.source === "generate"}
          onChange={() => change({ source: "generate" })}
        >
          Generate new cohorts
        </Tick>
        <Tick
          type="radio"
          name="source"
          checked={values.source === "stored"}
          onChange={() => change({ source: "stored" })}
        >
          Use stored cohorts
        </Tick>
      </div>
      {values.source === "stored" ? (
        <StoredCohorts form={form} cohorts={cohorts} />
      ) : (
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-3">
          <TextField
            label={LABELS.generate}
            hint="Eight patients each. Intervals need ten cohorts."
            inputMode="numeric"
            value={values.generate}
            fault={faultAt("cohorts.generate")}
            onChange={(generate) => change({ generate })}
          />
          <div>
            <SelectField
              label="Supply"
              choices={SUPPLIES}
              value={values.supply}
              fault={faultAt("cohorts.supply")}
              onChange={(supply) => change({ supply })}
            />
            <MoreChoices form={form} factor="supply" choices={SUPPLIES} />
          </div>
          <TextField
            label={LABELS["cohorts.seed"]}
            hint="The same seed gives the same patients."
            inputMode="numeric"
            value={values.cohortSeed}
            fault={faultAt("cohorts.seed")}
            onChange={(cohortSeed) => change({ cohortSeed })}
          />
        </div>
      )}
      {children}
    </FormCard>
  );
}
