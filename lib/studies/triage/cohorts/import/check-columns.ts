import { groupBy } from "@/lib/base/collections";
import { faultsIn } from "@/lib/base/parse-input";
import { formatList } from "@/lib/base/wording";
import { resourceIdSchema, traitNameSchema } from "@/lib/studies/triage/cohorts/cohort";
import { columnLetters } from "@/lib/tables/sheet";
import { columnName, type Table } from "@/lib/tables/table";
import { bareHeader, findChanceColumn, isSingleRole, ROLE_WORDS, toResourceId } from "./column-roles";
import { hasNeedColumns, type Reading } from "./reading";
import type { TableFaults } from "./table-faults";

/** Checks the header and the column roles once, since their faults would otherwise be repeated for every row. */
export function checkColumns(table: Table, { roles, draw }: Reading, faults: TableFaults): void {
  const { headers, headerRow } = table;
  const nameOf = (column: number): string =>
    (roles[column] === "resource" ? toResourceId : bareHeader)(headers[column] ?? "");
  const used = [...roles.entries()].filter(([, role]) => role !== "ignore");

  for (const [column, role] of used.filter(([, role]) => !isSingleRole(role))) {
    const [fault] = faultsIn(role === "trait" ? traitNameSchema : resourceIdSchema, nameOf(column));
    if (fault)
      faults.at(
        headerRow,
        column,
        headers[column]
          ? `This header cannot name a ${role}. ${fault.message}`
          : "This column has values but no header. Give it one, or leave it out.",
      );
  }
  for (const alike of groupBy(used, ([column, role]) =>
    isSingleRole(role) ? role : `${role} ${nameOf(column).toLowerCase()}`,
  ).values()) {
    const [first, second] = alike;
    if (!first || !second) continue;
    const [column, role] = first;
    const meaning = isSingleRole(role) ? `the ${ROLE_WORDS[role].toLowerCase()}` : `“${nameOf(column)}”`;
    const letters = formatList(alike.map(([one]) => columnLetters(one)));
    faults.at(headerRow, second[0], `Columns ${letters} each give ${meaning}. Keep one.`);
  }

  const found = `The header in row ${headerRow} has ${formatList(headers.slice(0, 8).map((_, column) => columnName(table, column)))}${headers.length > 8 ? ", among others" : ""}.`;
  const hidden = (table.hidden?.columns ?? []).filter((column) => headers[column] && roles[column] === "ignore");
  const unseen =
    hidden.length > 0
      ? ` Hidden, and so left out: ${formatList(hidden.map((column) => columnName(table, column)))}.`
      : "";
  if (findChanceColumn(roles) < 0)
    faults.add("", `No column gives the survival chance. Call one “survival”, or say which it is. ${found}${unseen}`);
  if (roles.includes("survival") && roles.includes("mortality"))
    faults.at(headerRow, roles.indexOf("mortality"), "Another column gives the survival chance. Keep one.");
  if (!hasNeedColumns(roles) && !roles.includes("condition"))
    faults.add(
      "",
      `No column gives the needs. Add a column for each resource, or a column “needs” that lists them. On the import page, you can instead give each condition its needs.${unseen}`,
    );
  if (draw && roles.includes("cohort"))
    faults.add("", "A column already splits this table into cohorts. Leave that column out, or draw none.");
}
