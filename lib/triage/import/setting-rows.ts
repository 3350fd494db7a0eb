import type { Row } from "@/lib/tables/sheet";
import type { Table } from "@/lib/tables/table";
import type { Role } from "./column-roles";

/** Rows that describe the resources instead of a patient. A `total` is a spreadsheet's own sum, and is skipped. */
export type Setting = "supply" | "units" | "name" | "gini" | "amounts" | "total";

const LABELS = new Map<string, Setting>([
  ...(["supply", "units", "name", "gini", "amounts", "total"] as const).map((setting): [string, Setting] => [
    setting,
    setting,
  ]),
  ["available", "supply"],
  ["totals", "total"],
  ["grand total", "total"],
  ["sum", "total"],
]);

/** A row is a setting by its label in the id column. Only a total may also have a figure for survival. */
export function settingOf({ cells }: Row, roles: Role[]): Setting | undefined {
  const label = cells[roles.includes("id") ? roles.indexOf("id") : 0];
  const setting = LABELS.get(String(label).toLowerCase().replace(/:$/, ""));
  return setting === "total" || (setting && (cells[roles.indexOf("survival")] ?? "") === "") ? setting : undefined;
}

/** A column that is given a supply is a resource, whatever it is called. */
export function suppliedHeaders({ headers, rows }: Table, roles: Role[]): string[] {
  const supplies = rows.filter((row) => settingOf(row, roles) === "supply");
  const isOpen = (column: number): boolean => column > 0 && (roles[column] === "trait" || roles[column] === "ignore");
  return headers.filter((_, column) => isOpen(column) && supplies.some(({ cells }) => (cells[column] ?? "") !== ""));
}
