import { readTypedCount, readTypedNumber } from "@/components/ui/typed-numbers";
import { distinct } from "@/lib/base/collections";
import type { InputFault } from "@/lib/base/input-error";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { resourcesAt } from "@/lib/studies/triage/cohorts/supply";
import { fromPercent } from "@/lib/tables/numbers";

export const PATIENT_FIELDS = {
  id: "Id",
  condition: "Condition",
  survival: "Survival chance",
  age: "Age",
  gender: "Gender",
  ethnicity: "Ethnicity",
  ses: "Status",
  citizenship: "Citizenship",
  occupation: "Occupation",
  dependants: "Dependants",
  disadvantage: "Disadvantage",
  vulnerability: "Vulnerability",
} as const;

export type PatientField = keyof typeof PATIENT_FIELDS;
export const WEIGHT_FIELDS: PatientField[] = ["disadvantage", "vulnerability"];
const NUMERIC_FIELDS: string[] = ["survival", "age", "dependants", ...WEIGHT_FIELDS];

/** `key` identifies a row or column for as long as the editor is open, even if it is renamed. */
export interface DraftResource {
  key: string;
  id: string;
  name: string;
  supply: string;
  divisible: boolean;
}

export interface DraftPatient {
  key: string;
  /** By field, or by the key of a trait or resource. */
  cells: Record<string, string>;
}

/** A cohort as it is typed. */
export interface Draft {
  name: string;
  resources: DraftResource[];
  traits: { key: string; name: string }[];
  patients: DraftPatient[];
  equalityKey: string;
  presenceOnly: boolean;
  hasWeights: boolean;
}

export function unusedName(prefix: string, taken: string[]): string {
  const used = new Set(taken);
  let number = taken.length + 1;
  while (used.has(`${prefix}${number}`)) number++;
  return `${prefix}${number}`;
}

export function newPatient(patients: DraftPatient[], like?: DraftPatient): DraftPatient {
  const id = unusedName(
    "P",
    patients.map(({ cells }) => cells.id ?? ""),
  );
  return {
    key: unusedName(
      "patient",
      patients.map(({ key }) => key),
    ),
    cells: { ...like?.cells, id },
  };
}

export function toDraft(cohort?: Cohort): Draft {
  const { name = "", resources = resourcesAt("standard"), patients = [], presenceOnly = false } = cohort ?? {};
  const equalityResource = cohort ? cohort.equalityResource : "nursing";
  const columns = resources.map((resource, index) => ({
    ...resource,
    key: `resource${index + 1}`,
    supply: String(resource.supply),
  }));
  const traits = distinct(patients.flatMap((patient) => Object.keys(patient.traits ?? {}))).map((trait, index) => ({
    key: `trait${index + 1}`,
    name: trait,
  }));
  const rows = patients.map(({ needs, traits: own, ...fields }, index) => {
    const cells = [
      ...Object.entries(fields),
      ...traits.map(({ key, name }) => [key, own?.[name]]),
      ...columns.map(({ key, id }) => [key, needs[id]]),
    ];
    return {
      key: `patient${index + 1}`,
      cells: Object.fromEntries(cells.map(([key, value]) => [key, String(value ?? "")])) as DraftPatient["cells"],
    };
  });
  return {
    name,
    resources: columns,
    traits,
    patients: rows.length > 0 ? rows : [newPatient([])],
    equalityKey: columns.find(({ id }) => id === equalityResource)?.key ?? "",
    presenceOnly,
    hasWeights: patients.some(({ disadvantage, vulnerability }) => (disadvantage ?? vulnerability) !== undefined),
  };
}

function readAmount({ divisible }: DraftResource, text: string): number | string {
  return (divisible ? readTypedNumber : readTypedCount)(text.trim());
}

function readTypedValue(field: string, text: string): number | string {
  const percent = field === "survival" && text.endsWith("%") ? readTypedNumber(text.slice(0, -1).trim()) : "";
  if (typeof percent === "number") return fromPercent(percent);
  return NUMERIC_FIELDS.includes(field) ? readTypedNumber(text) : text;
}

export function listFields({ hasWeights }: Pick<Draft, "hasWeights">): PatientField[] {
  return (Object.keys(PATIENT_FIELDS) as PatientField[]).filter(
    (field) => hasWeights || !WEIGHT_FIELDS.includes(field),
  );
}

/** The cohort file that the draft stands for. */
export function toCohort(draft: Draft): unknown {
  const { name, resources, traits, equalityKey, presenceOnly } = draft;
  const patients = draft.patients.map(({ cells }) => {
    const filled = (columns: [name: string, key: string][]): [string, string][] =>
      columns
        .map(([column, key]): [string, string] => [column.trim(), cells[key]?.trim() ?? ""])
        .filter(([, text]) => text !== "");
    const stated = filled(traits.map((trait) => [trait.name, trait.key]));
    return {
      ...Object.fromEntries(
        filled(listFields(draft).map((field) => [field, field])).map(([field, text]) => [
          field,
          readTypedValue(field, text),
        ]),
      ),
      ...(stated.length > 0 && { traits: Object.fromEntries(stated) }),
      needs: Object.fromEntries(
        resources.flatMap((resource) =>
          filled([[resource.id, resource.key]]).map(([id, text]) => [id, readAmount(resource, text)]),
        ),
      ),
    };
  });
  return {
    name,
    resources: resources.map((resource) => ({
      id: resource.id,
      name: resource.name.trim() || undefined,
      supply: readAmount(resource, resource.supply),
      divisible: resource.divisible,
    })),
    equalityResource: resources.find(({ key }) => key === equalityKey)?.id.trim(),
    ...(presenceOnly && { presenceOnly }),
    patients,
  };
}

/** Checked here, since two traits with the same name would merge in the JSON, and the server could not notice. */
export function repeatedTraits({ traits }: Draft): InputFault[] {
  const names = traits.map(({ name }) => name.trim().toLowerCase());
  return names.flatMap((name, index) =>
    names.indexOf(name) < index ? { field: `traits.${index}`, message: "Give each trait its own name." } : [],
  );
}

/** A fault's path, such as `patients.2.needs.icu`, in the editor's words. */
export function nameOfField(field: string): string {
  const [list = "", position, part = "", ...rest] = field.split(".");
  if (position === undefined) return list;
  const words =
    rest.length > 0
      ? rest.join(".") || "a trait's name"
      : ((PATIENT_FIELDS as Record<string, string>)[part] ?? part).toLowerCase();
  return [`${list.slice(0, -1)} ${Number(position) + 1}`, words].filter(Boolean).join(", ");
}
