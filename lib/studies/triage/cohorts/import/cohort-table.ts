import { distinct } from "@/lib/base/collections";
import { needOf, type Cohort, type Resource } from "@/lib/studies/triage/cohorts/cohort";
import { resourcesAt } from "@/lib/studies/triage/cohorts/supply";
import type { Cell } from "@/lib/tables/sheet";
import { isPaperResource, type Role } from "./column-roles";
import { ColumnValues } from "./column-values";
import { couldIdentify } from "./patient-ids";
import { inUsualOrder, USUAL_EQUALITY_RESOURCE } from "./read-resources";
import type { Setting } from "./setting-rows";

const FIELDS = [
  "id",
  "age",
  "gender",
  "ethnicity",
  "ses",
  "citizenship",
  "occupation",
  "dependants",
  "condition",
  "survival",
] as const;
const WEIGHTS = ["disadvantage", "vulnerability"] as const;

/** The rows that say how a cohort's resources differ from what the importer would assume. */
function listSettingRows(
  { resources, equalityResource, presenceOnly }: Cohort,
  columns: string[],
): [Setting, (resource: Resource) => Cell][] {
  const paper = new Map(resourcesAt("standard").map((resource) => [resource.id, resource]));
  const differs = (key: keyof Resource): boolean =>
    resources.some(
      (resource) =>
        resource[key] !== (paper.get(resource.id) ?? { name: resource.id, id: "", supply: null, divisible: null })[key],
    );
  const ids = resources.map(({ id }) => id);
  const all: [boolean, Setting, (resource: Resource) => Cell][] = [
    [differs("supply") || String(ids) !== String(inUsualOrder(columns)), "supply", ({ supply }) => supply],
    [differs("divisible"), "units", ({ divisible }) => (divisible ? "divisible" : "whole")],
    [differs("name"), "name", ({ name }) => name],
    [
      equalityResource !== ids.find((id) => id === USUAL_EQUALITY_RESOURCE),
      "gini",
      ({ id }) => (id === equalityResource ? "yes" : "no"),
    ],
    [presenceOnly === true, "amounts", () => "unknown"],
  ];
  return all.flatMap(([isNeeded, setting, cellOf]) => (isNeeded ? [[setting, cellOf]] : []));
}

/** Whether the importer would ask about a value of this column, or take a value for a missing-data code. */
function mustBeKept(role: Role, cells: Cell[]): boolean {
  if (role === "survival") return cells.every(Number.isInteger);
  // The decimal mark that the importer detects depends on the other columns and on the format, so try each.
  return ([".", ",", null] as const).some((mark) => {
    const values = new ColumnValues(role, cells, mark);
    return cells.some((cell) => values.translate(cell) === undefined || values.isTakenForCode(cell));
  });
}

/** The rows that tell the importer to keep columns as written. They name no cohort, so apply to all cohorts. */
function listKeepRows(roles: Role[], patientRows: Cell[][]): Cell[][] {
  const listCells = (column: number): Cell[] => distinct(patientRows.map((cells) => cells[column] ?? ""));
  const makeRow = (label: Setting, ticks: boolean[] = []): Cell[] =>
    roles.map((role, column) => (role === "id" ? label : ticks[column] ? "yes" : ""));
  const ticks = roles.map((role, column) => mustBeKept(role, listCells(column)));
  return [
    ...(ticks.includes(true) ? [makeRow("keep", ticks)] : []),
    ...(couldIdentify(listCells(roles.indexOf("id")).map(String)) ? [makeRow("keep ids")] : []),
  ];
}

/** Writes cohorts as a table that the importer reads back, header first. */
export function cohortTable(cohorts: Cohort[]): Cell[][] {
  const patients = cohorts.flatMap((cohort) => cohort.patients);
  const fields = [...FIELDS, ...WEIGHTS.filter((weight) => patients.some((patient) => patient[weight] !== undefined))];
  const traits = distinct(patients.flatMap((patient) => Object.keys(patient.traits ?? {}))).sort();
  const ids = distinct(cohorts.flatMap(({ resources }) => resources.map(({ id }) => id)));
  const header = [
    "cohort",
    ...fields,
    ...traits.map((trait) => `trait: ${trait}`),
    ...ids.map((id) => (isPaperResource(id) ? id : `need: ${id}`)),
  ];

  const names = new Set<string>();
  const blocks = cohorts.map((cohort, index) => {
    // The importer tells cohorts apart only by name, so names must be unique.
    const name = names.has(cohort.name.toLowerCase()) ? `${cohort.name} (${index + 1})` : cohort.name;
    names.add(name.toLowerCase());
    const byResource = (cellOf: (resource: Resource) => Cell): Cell[] =>
      ids
        .map((id) => cohort.resources.find((resource) => resource.id === id))
        .map((resource) => (resource ? cellOf(resource) : ""));
    const blanks = Array<Cell>(fields.length - 1 + traits.length).fill("");
    return {
      patients: cohort.patients.map((patient) => [
        name,
        ...fields.map((field) => patient[field] ?? ""),
        ...traits.map((trait) => patient.traits?.[trait] ?? ""),
        ...byResource((resource) => needOf(patient, resource)),
      ]),
      settings: listSettingRows(cohort, ids).map(([setting, cellOf]) => [
        name,
        setting,
        ...blanks,
        ...byResource(cellOf),
      ]),
    };
  });
  const roles: Role[] = ["cohort", ...fields, ...traits.map((): Role => "trait"), ...ids.map((): Role => "resource")];
  return [
    header,
    ...blocks.flatMap((block) => [...block.patients, ...block.settings]),
    ...listKeepRows(
      roles,
      blocks.flatMap((block) => block.patients),
    ),
  ];
}
