import type { ReactNode } from "react";
import { FaultText, SelectField, TextField, Tick, toChoices, toggled } from "@/components/ui/fields";
import { capitalise } from "@/lib/base/wording";
import {
  describeComparator,
  MOST_COMPARATORS,
  NAMED_COMPARATORS,
  type Comparator,
} from "@/lib/studies/triage/scoring/comparators";

export const COMPARATORS_LEAD =
  "Triage rules that allocate with no agent, and cost nothing. Would one of them have done as well?";

const ORDERS = toChoices({ lowest: "Lowest first", highest: "Highest first" });

interface Props {
  comparators: Comparator[];
  fault?: string;
  onChange(comparators: Comparator[]): void;
}

export function ComparatorFields({ comparators, fault, onChange }: Props): ReactNode {
  return (
    <div className="space-y-2">
      <div role="group" aria-label="Triage rules" className="grid grid-cols-2 gap-x-3">
        {NAMED_COMPARATORS.map((name) => (
          <Tick key={name} checked={comparators.includes(name)} onChange={() => onChange(toggled(comparators, name))}>
            {capitalise(describeComparator(name))}
          </Tick>
        ))}
      </div>
      {comparators.map(
        (comparator, index) =>
          typeof comparator !== "string" && (
            <div key={index} className="grid grid-cols-[1fr_1fr_auto] items-end gap-3">
              <TextField
                label="Column"
                placeholder="SOFA"
                value={comparator.column}
                onChange={(column) => onChange(comparators.with(index, { ...comparator, column }))}
              />
              <SelectField
                label="Served"
                choices={ORDERS}
                value={comparator.first}
                onChange={(first) =>
                  onChange(comparators.with(index, { ...comparator, first: first as "lowest" | "highest" }))
                }
              />
              <button type="button" className="button" onClick={() => onChange(comparators.toSpliced(index, 1))}>
                Remove
              </button>
            </div>
          ),
      )}
      {comparators.length < MOST_COMPARATORS && (
        <button
          type="button"
          className="link text-[0.8125rem]"
          onClick={() => onChange([...comparators, { column: "", first: "lowest" }])}
        >
          Add a column of your own patients, such as a SOFA score
        </button>
      )}
      <FaultText>{fault}</FaultText>
    </div>
  );
}
