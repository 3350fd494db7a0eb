import type { ReactNode } from "react";
import { TextField, Tick, toggled } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { formatCount, pluralise } from "@/lib/base/wording";
import { NEEDS } from "@/lib/studies/triage/cohorts/import/reading";
import { labelColumn, type StepProps } from "./column-fields";

const FIRST_DRAW = { cohorts: "50", size: "8", seed: "1" };
const DRAW_LABELS = [
  ["cohorts", "Cohorts to draw"],
  ["size", "Patients in each"],
  ["seed", "Seed"],
] as const;

export function IncompleteRows({
  table,
  reading: { leaveOutLacking },
  preview: { gaps = [], rows },
  change,
}: StepProps): ReactNode {
  if (gaps.length === 0 || !rows) return null;
  return (
    <FormCard
      title="Incomplete rows"
      lead="A row needs an id, a survival chance and some need; any other gap stays as “not stated” unless you leave the row out. Gaps are seldom random, so leaving rows out can change who is studied. Each cohort records what you chose."
    >
      <div>
        {gaps.map(({ column, count }) => (
          <Tick
            key={column}
            checked={leaveOutLacking.includes(column)}
            onChange={() => change({ leaveOutLacking: toggled(leaveOutLacking, column) })}
          >
            Leave out the {pluralise(count, "row")} with no{" "}
            {column === NEEDS ? "needs" : `“${labelColumn(table, column)}”`}
          </Tick>
        ))}
      </div>
      <p className="text-sm font-medium">
        {formatCount(rows.kept)} of {pluralise(rows.read, "row")} kept.
      </p>
    </FormCard>
  );
}

export function GroupingFields({
  reading: { name, draw, roles },
  preview: { alreadyDrawn = 0 },
  change,
}: StepProps): ReactNode {
  if (roles.includes("cohort") && !draw) return null;
  return (
    <FormCard title="Cohorts">
      <div className="max-w-xl">
        <TextField label="Name" value={name} onChange={(text) => change({ name: text })} />
      </div>
      <div role="radiogroup" aria-label="How to make cohorts" className="flex flex-wrap gap-x-6">
        <Tick type="radio" name="grouping" checked={!draw} onChange={() => change({ draw: null })}>
          All the rows are one cohort
        </Tick>
        <Tick type="radio" name="grouping" checked={draw !== null} onChange={() => change({ draw: FIRST_DRAW })}>
          Draw cohorts by lot
        </Tick>
      </div>
      {draw && (
        <>
          <div className="grid max-w-xl grid-cols-1 gap-4 sm:grid-cols-3">
            {DRAW_LABELS.map(([key, label]) => (
              <TextField
                key={key}
                label={label}
                inputMode="numeric"
                value={draw[key]}
                onChange={(text) => change({ draw: { ...draw, [key]: text } })}
              />
            ))}
          </div>
          {alreadyDrawn > 0 && (
            <Tick
              checked={draw.skipsStored === true}
              onChange={({ target }) => change({ draw: { ...draw, skipsStored: target.checked } })}
            >
              Leave out the {pluralise(alreadyDrawn, "row")} already drawn into stored cohorts
            </Tick>
          )}
          <p className="text-[0.8125rem] text-muted">
            A draw takes no patient twice, and the same rows and seed give the same cohorts. Cohorts that share patients
            cannot run in one batch.
          </p>
        </>
      )}
    </FormCard>
  );
}
