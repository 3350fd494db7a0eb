import type { Row } from "@/lib/tables/sheet";
import type { Table } from "@/lib/tables/table";
import { findChanceColumn, type Role } from "./column-roles";
import { isMissing, readAnswer } from "./known-values";

/** Rows that describe the resources or the columns instead of a patient. A `total` is a spreadsheet's own sum, and is skipped. */
export type Setting = "supply" | "units" | "name" | "gini" | "amounts" | "keep" | "keep ids" | "total";

const LABELS = new Map<string, Setting>([
  ...(["supply", "units", "name", "gini", "amounts", "keep", "keep ids"] as const).map((setting): [string, Setting] => [
    setting,
    setting,
  ]),
  ["available", "supply"],
]);

/** Matches summary rows, but not personal names such as "Mean Sok" and "Sum Yi". */
const SUMMARY =
  /^(sub-?|grand )?totals?\b|^(sum|average|mean|median)($| ?[^\p{L} ]| (of|for|over|all|age|values?|needs?|survival)\b)/u;

export function findLabelColumn(roles: Role[]): number {
  return Math.max(0, roles.indexOf("id"));
}

/** A row is a setting by its label in the id column. Only a total may also have a figure for survival. */
export function readSetting({ cells }: Row, roles: Role[]): Setting | undefined {
  const label = String(cells[findLabelColumn(roles)]).toLowerCase().replace(/:$/, "");
  if (SUMMARY.test(label)) return "total";
  const setting = LABELS.get(label);
  if (!setting) return undefined;
  const survival = findChanceColumn(roles);
  const isTicked = setting === "keep" && readAnswer(String(cells[survival])) === "yes";
  return survival === findLabelColumn(roles) || isMissing(cells[survival]) || isTicked ? setting : undefined;
}

/** A column that is given a supply is a resource, whatever it is called. */
export function suppliedHeaders({ headers, rows }: Table, roles: Role[]): string[] {
  const supplies = rows.filter((row) => readSetting(row, roles) === "supply");
  const isOpen = (column: number): boolean => column > 0 && roles[column] === "ignore";
  return headers.filter((_, column) => isOpen(column) && supplies.some(({ cells }) => !isMissing(cells[column])));
}

/** The columns whose values the table itself says to keep as written. */
export function findKeptColumns({ rows }: Table, roles: Role[]): number[] {
  const ticked = rows.filter((row) => readSetting(row, roles) === "keep");
  const keepsIds = rows.some((row) => readSetting(row, roles) === "keep ids");
  return [...roles.keys()].filter((column) =>
    roles[column] === "id" ? keepsIds : ticked.some(({ cells }) => readAnswer(String(cells[column])) === "yes"),
  );
}
