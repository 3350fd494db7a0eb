import type { ReactNode } from "react";
import { ScoringChoices, UnitsSelect } from "@/components/studies/triage/cohort/resource-choices";
import { FormCard } from "@/components/ui/form-card";
import { CellInput } from "@/components/ui/grid-controls";
import { Table } from "@/components/ui/table";
import { MAX_RESOURCES } from "@/lib/studies/triage/cohorts/cohort";
import { isPaperResource } from "@/lib/studies/triage/cohorts/import/column-roles";
import { SUPPLIES } from "@/lib/studies/triage/cohorts/supply";
import type { StepProps } from "./column-fields";

export function SupplyFields({ reading, preview: { stock }, change }: StepProps): ReactNode {
  const resources = stock?.resources.slice(0, MAX_RESOURCES) ?? [];
  if (resources.length === 0) return null;
  const hasSeveral = reading.roles.includes("cohort");
  return (
    <FormCard
      title="Supply"
      lead={`How much each cohort has to share.${hasSeveral ? " What you change here holds for every cohort of the table." : ""}`}
    >
      <div className="max-w-xl">
        <Table label="Supply" head={["Resource", "Supply", "Comes in"]}>
          {resources.map(({ id, name, supply, divisible }) => (
            <tr key={id} className="*:py-1! *:align-middle!">
              <th scope="row">{name}</th>
              <td>
                <CellInput
                  label={`Supply of ${name}`}
                  inputMode="decimal"
                  isFaulty={supply === null}
                  value={reading.supplies.get(id.toLowerCase()) ?? String(supply ?? "")}
                  onChange={(text) => change({ supplies: new Map(reading.supplies).set(id.toLowerCase(), text) })}
                />
              </td>
              <td>
                <UnitsSelect
                  label={`${name} comes in`}
                  divisible={reading.divisible.get(id) ?? divisible}
                  onChange={(isDivisible) => change({ divisible: new Map(reading.divisible).set(id, isDivisible) })}
                />
              </td>
            </tr>
          ))}
        </Table>
      </div>
      {resources.some(({ id }) => isPaperResource(id)) && (
        <div className="flex flex-wrap gap-2">
          {SUPPLIES.map((supply) => (
            <button
              key={supply}
              type="button"
              className="button button-small"
              onClick={() =>
                change({
                  supply,
                  supplies: new Map(
                    [...reading.supplies].filter(
                      ([key]) => !resources.some(({ id }) => isPaperResource(id) && id.toLowerCase() === key),
                    ),
                  ),
                })
              }
            >
              Use the paper’s {supply} supply
            </button>
          ))}
        </div>
      )}
      <ScoringChoices
        resources={resources.map(({ id, name }) => ({ value: id, label: name }))}
        equality={reading.equalityResource ?? stock?.equalityResource ?? ""}
        presenceOnly={reading.presenceOnly || stock?.presenceOnly === true}
        onEquality={(equalityResource) => change({ equalityResource })}
        onPresenceOnly={(presenceOnly) => change({ presenceOnly })}
      />
    </FormCard>
  );
}
