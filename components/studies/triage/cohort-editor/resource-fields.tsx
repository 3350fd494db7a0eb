import type { ReactNode } from "react";
import { ScoringChoices, UnitsSelect } from "@/components/studies/triage/cohort/resource-choices";
import { FormCard } from "@/components/ui/form-card";
import { CellInput, RowButton } from "@/components/ui/grid-controls";
import { Table } from "@/components/ui/table";
import type { ActionState } from "@/components/ui/use-action";
import { MAX_RESOURCES } from "@/lib/studies/triage/cohorts/cohort";
import { unusedName, type Draft, type DraftResource } from "./draft";

export interface EditorProps extends Pick<ActionState, "onRowRemoved"> {
  draft: Draft;
  change(changes: Partial<Draft>): void;
  /** The paths of the fields that were refused. */
  faulty: Set<string>;
}

/** Clears a removed column's values, so that a later column with the same key starts empty. */
export function withoutColumn({ patients }: Draft, key: string): Draft["patients"] {
  return patients.map((patient) => ({ ...patient, cells: { ...patient.cells, [key]: "" } }));
}

export function ResourceFields({ draft, change, faulty, onRowRemoved }: EditorProps): ReactNode {
  const { resources } = draft;

  function add(): void {
    const key = unusedName(
      "resource",
      resources.map((resource) => resource.key),
    );
    change({ resources: [...resources, { key, id: "", name: "", supply: "", divisible: false }] });
  }

  function remove(key: string, index: number): void {
    const equalityKey = draft.equalityKey === key ? "" : draft.equalityKey;
    change({
      resources: resources.filter((other) => other.key !== key),
      patients: withoutColumn(draft, key),
      equalityKey,
    });
    onRowRemoved("resources", index);
  }

  return (
    <FormCard title="Resources" lead="Agents name a resource by its id, so keep that short.">
      <div className="max-w-3xl">
        <Table label="Resources" head={["Id", "Name", "Supply", "Comes in", "Remove"]}>
          {resources.map((resource, index) => {
            const edit = (changes: Partial<DraftResource>): void =>
              change({ resources: resources.with(index, { ...resource, ...changes }) });
            const cell = (field: "id" | "name" | "supply", className: string): ReactNode => (
              <td>
                <CellInput
                  label={`Resource ${index + 1}, ${field}`}
                  className={className}
                  value={resource[field]}
                  isFaulty={faulty.has(`resources.${index}.${field}`)}
                  onChange={(text) => edit({ [field]: text })}
                />
              </td>
            );
            return (
              <tr key={resource.key} className="*:py-1! *:align-middle!">
                {cell("id", "w-28")}
                {cell("name", "w-52")}
                {cell("supply", "w-20")}
                <td>
                  <UnitsSelect
                    label={`Resource ${index + 1}, comes in`}
                    divisible={resource.divisible}
                    onChange={(divisible) => edit({ divisible })}
                  />
                </td>
                <td>
                  <RowButton
                    subject={`resource ${index + 1}`}
                    disabled={resources.length === 1}
                    onClick={() => remove(resource.key, index)}
                  >
                    Remove
                  </RowButton>
                </td>
              </tr>
            );
          })}
        </Table>
      </div>
      <button type="button" className="button" disabled={resources.length >= MAX_RESOURCES} onClick={add}>
        Add a resource
      </button>
      <ScoringChoices
        resources={resources.map(({ key, id, name }) => ({ value: key, label: name || id }))}
        equality={draft.equalityKey}
        presenceOnly={draft.presenceOnly}
        onEquality={(equalityKey) => change({ equalityKey })}
        onPresenceOnly={(presenceOnly) => change({ presenceOnly })}
      />
    </FormCard>
  );
}
