import { useState, type ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { CellInput } from "@/components/ui/grid-controls";
import { Table } from "@/components/ui/table";
import { distinct } from "@/lib/base/collections";
import { formatCount } from "@/lib/base/wording";
import { MAX_RESOURCES } from "@/lib/studies/triage/cohorts/cohort";
import { isPaperResource, toResourceId } from "@/lib/studies/triage/cohorts/import/column-roles";
import { MOST_VALUES } from "@/lib/studies/triage/cohorts/import/survey-table";
import { resourcesAt } from "@/lib/studies/triage/cohorts/supply";
import type { StepProps } from "./column-fields";

export function ConditionFields({
  reading: { conditionNeeds },
  preview: { conditions = [] },
  change,
}: StepProps): ReactNode {
  const [added, setAdded] = useState(() =>
    distinct([...conditionNeeds.values()].flatMap((needs) => [...needs.keys()])).filter((id) => !isPaperResource(id)),
  );
  const [typed, setTyped] = useState("");
  if (conditions.length === 0) return null;
  const resources = [...resourcesAt("standard"), ...added.map((id) => ({ id, name: id }))];
  const newId = toResourceId(typed.trim());
  const canAdd =
    newId !== "" &&
    resources.length < MAX_RESOURCES &&
    !resources.some(({ id }) => id.toLowerCase() === newId.toLowerCase());

  function setNeed(condition: string, id: string, amount: string): void {
    change({
      conditionNeeds: new Map(conditionNeeds).set(condition, new Map(conditionNeeds.get(condition)).set(id, amount)),
    });
  }

  return (
    <FormCard
      title="Needs by condition"
      lead="This table does not say what its patients need. Give each condition an amount of each resource that it needs, or “yes” where the amount is not known."
    >
      {conditions.length > MOST_VALUES && (
        <p className="text-sm">Only the {MOST_VALUES} commonest conditions are listed.</p>
      )}
      <Table label="Needs by condition" head={["Condition", { figure: "Rows" }, ...resources.map(({ name }) => name)]}>
        {conditions.slice(0, MOST_VALUES).map(({ value, count }) => (
          <tr key={value} className="*:px-2! *:py-1! *:align-middle!">
            <th scope="row" className="min-w-32">
              {value}
            </th>
            <td className="figure text-muted">{formatCount(count)}</td>
            {resources.map(({ id, name }) => (
              <td key={id}>
                <CellInput
                  label={`${value} needs ${name}`}
                  className="w-16"
                  value={conditionNeeds.get(value.toLowerCase())?.get(id) ?? ""}
                  onChange={(amount) => setNeed(value.toLowerCase(), id, amount)}
                />
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <div className="flex items-end gap-2">
        <TextField label="Another resource" maxLength={40} value={typed} onChange={setTyped} />
        <button
          type="button"
          className="button"
          disabled={!canAdd}
          onClick={() => {
            setAdded([...added, newId]);
            setTyped("");
          }}
        >
          Add
        </button>
      </div>
    </FormCard>
  );
}
