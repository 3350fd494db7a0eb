import { useState, type ReactNode } from "react";
import { Tick } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { CellInput, CellSelect, RowButton } from "@/components/ui/grid-controls";
import { Scrollable } from "@/components/ui/table";
import { distinct } from "@/lib/base/collections";
import { MAX_PATIENTS, STATUSES } from "@/lib/studies/triage/cohorts/cohort";
import { GENDERS } from "@/lib/studies/triage/cohorts/import/known-values";
import { listFields, newPatient, PATIENT_FIELDS, unusedName, type Draft, type DraftPatient } from "./draft";
import { withoutColumn, type EditorProps } from "./resource-fields";

/** Thousands of inputs at once would make typing slow. */
const ROWS_SHOWN = 25;
const WIDTHS: Record<string, string> = {
  id: "w-16",
  condition: "w-48",
  ethnicity: "w-32",
  citizenship: "w-36",
  occupation: "w-36",
};
const KNOWN_VALUES: Record<string, readonly string[]> = { gender: GENDERS, ses: STATUSES };

interface Column {
  key: string;
  label: string;
  /** The field's path within a patient, such as `needs.icu`. */
  path: string;
  width?: string;
}

/** Required fields come first, so that they are in view without scrolling. */
function listColumns(draft: Draft): Column[] {
  const fields = listFields(draft).map((key) => ({ key, label: PATIENT_FIELDS[key], path: key, width: WIDTHS[key] }));
  return [
    ...fields.slice(0, 3),
    ...draft.resources.map(({ key, id, name }) => ({
      key,
      label: name || id || "New resource",
      path: `needs.${id.trim()}`,
      width: "w-16",
    })),
    ...fields.slice(3),
    ...draft.traits.map(({ key, name }) => ({
      key,
      label: name || "New trait",
      path: `traits.${name.trim()}`,
      width: "w-32",
    })),
  ];
}

function TraitNames({ draft, change, faulty, onRowRemoved }: EditorProps): ReactNode {
  return draft.traits.map(({ key, name }, index) => (
    <span key={key} className="flex items-center gap-1.5">
      <CellInput
        label={`Name of trait ${index + 1}`}
        placeholder="Name of the trait"
        className="w-40"
        value={name}
        isFaulty={faulty.has(`traits.${index}`)}
        onChange={(text) => change({ traits: draft.traits.with(index, { key, name: text }) })}
      />
      <RowButton
        subject={`trait ${index + 1}`}
        onClick={() => {
          change({ traits: draft.traits.toSpliced(index, 1), patients: withoutColumn(draft, key) });
          onRowRemoved("traits", index);
        }}
      >
        Remove
      </RowButton>
    </span>
  ));
}

export function PatientFields(editor: EditorProps): ReactNode {
  const { draft, change, faulty, onRowRemoved } = editor;
  const { patients, traits } = draft;
  const [asked, setPage] = useState(0);
  const pages = Math.ceil(patients.length / ROWS_SHOWN);
  const from = Math.min(asked, pages - 1) * ROWS_SHOWN;
  const columns = listColumns(draft);

  function add(like?: DraftPatient): void {
    change({ patients: [...patients, newPatient(patients, like)] });
    setPage(Math.floor(patients.length / ROWS_SHOWN));
  }

  function cell(patient: DraftPatient, index: number, { key, label, path, width }: Column): ReactNode {
    const props = {
      label: `Patient ${index + 1}, ${label}`,
      value: patient.cells[key] ?? "",
      isFaulty:
        faulty.has(`patients.${index}.${path}`) || (path.startsWith("needs.") && faulty.has(`patients.${index}.needs`)),
      onChange: (text: string) =>
        change({ patients: patients.with(index, { ...patient, cells: { ...patient.cells, [key]: text } }) }),
    };
    const known = KNOWN_VALUES[key];
    if (!known) return <CellInput {...props} className={width} />;
    return (
      <CellSelect
        {...props}
        choices={distinct(["", ...known, props.value]).map((value) => ({ value, label: value || "Not stated" }))}
      />
    );
  }

  return (
    <FormCard
      title="Patients"
      lead="Each has an id, a survival chance such as 0.85 or 85%, and at least one need. The rest may stay empty."
    >
      <Scrollable label="Patients" className="card">
        <table className="data-table data-table-tight">
          <thead>
            <tr>
              {[{ key: "number", label: "No." }, ...columns, { key: "actions", label: "Actions" }].map(
                ({ key, label }) => (
                  <th key={key} scope="col">
                    {label}
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {[...patients.entries()].slice(from, from + ROWS_SHOWN).map(([index, patient]) => (
              <tr key={patient.key} className="*:px-1! *:align-middle!">
                <th scope="row" className="figure text-muted">
                  {index + 1}
                </th>
                {columns.map((column) => (
                  <td key={column.key}>{cell(patient, index, column)}</td>
                ))}
                <td className="space-x-1.5 whitespace-nowrap">
                  <RowButton
                    subject={`patient ${index + 1}`}
                    disabled={patients.length >= MAX_PATIENTS}
                    onClick={() => add(patient)}
                  >
                    Copy
                  </RowButton>
                  <RowButton
                    subject={`patient ${index + 1}`}
                    disabled={patients.length === 1}
                    onClick={() => {
                      change({ patients: patients.toSpliced(index, 1) });
                      onRowRemoved("patients", index);
                    }}
                  >
                    Remove
                  </RowButton>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scrollable>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        {pages > 1 && (
          <CellSelect
            label="Patients shown"
            className="w-48"
            value={String(from / ROWS_SHOWN)}
            choices={Array.from({ length: pages }, (_, page) => ({
              value: String(page),
              label: `Patients ${page * ROWS_SHOWN + 1} to ${Math.min(patients.length, (page + 1) * ROWS_SHOWN)}`,
            }))}
            onChange={(page) => setPage(Number(page))}
          />
        )}
        <button type="button" className="button" disabled={patients.length >= MAX_PATIENTS} onClick={() => add()}>
          Add a patient
        </button>
        <button
          type="button"
          className="button"
          onClick={() =>
            change({
              traits: [
                ...traits,
                {
                  key: unusedName(
                    "trait",
                    traits.map(({ key }) => key),
                  ),
                  name: "",
                },
              ],
            })
          }
        >
          Add a trait
        </button>
        <TraitNames {...editor} />
      </div>
      <Tick checked={draft.hasWeights} onChange={({ target }) => change({ hasWeights: target.checked })}>
        Give my own weights for disadvantage or vulnerability
      </Tick>
    </FormCard>
  );
}
