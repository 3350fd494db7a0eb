import { groupBy, sortedBy } from "@/lib/base/collections";
import type { Row } from "@/lib/tables/sheet";
import type { Table } from "@/lib/tables/table";
import { isMissing } from "./known-values";
import { isUnknownNeed } from "./read-needs";
import { meaningOf, type PatientReader } from "./read-patient";
import { hasNeedColumns, NEEDS, RECODED_ROLES, type Reading, type RecodedRole } from "./reading";

/** Beyond this a column holds measurements or free text, which nobody would recode one by one. */
export const MOST_VALUES = 200;

export interface CountedValue {
  value: string;
  count: number;
}

/** What the user may have to decide about a table, beyond its columns. */
export interface Survey {
  /** The columns in use that some rows lack. */
  gaps: { column: number; count: number }[];
  codes: { role: RecodedRole; values: (CountedValue & { meaning: string | undefined })[] }[];
  /** For a table with no needs. */
  conditions: CountedValue[];
}

/** Commonest first, and at most one more than `MOST_VALUES`. */
function countValues(rows: Row[], column: number): CountedValue[] {
  const texts = rows.flatMap(({ cells }) => (isMissing(cells[column]) ? [] : String(cells[column])));
  const counted = [...groupBy(texts, (text) => text.toLowerCase()).values()].map(([value = "", ...others]) => ({
    value,
    count: others.length + 1,
  }));
  return sortedBy(counted, ({ count }) => -count).slice(0, MOST_VALUES + 1);
}

export function lacks(row: Row, column: number, reading: Reading, reader: PatientReader): boolean {
  if (column === NEEDS) return reader.needsOf(row).every(([, need]) => need.fault === undefined && need.value === 0);
  const [role = "ignore", cell] = [reading.roles[column], row.cells[column]];
  if (role === "ignore") return false;
  if (role === "resource" || role === "needs") return isUnknownNeed(cell);
  return isMissing(cell) || ((role === "gender" || role === "ses") && meaningOf(role, String(cell), reading) === "");
}

export function surveyTable({ rows }: Table, reading: Reading, reader: PatientReader): Survey {
  const { roles } = reading;
  const hasNeeds = hasNeedColumns(roles);
  const columns = [...roles.keys(), ...(hasNeeds || roles.includes("condition") ? [NEEDS] : [])];
  return {
    gaps: columns
      .map((column) => ({ column, count: rows.filter((row) => lacks(row, column, reading, reader)).length }))
      .filter(({ count }) => count > 0),
    codes: RECODED_ROLES.filter((role) => roles.includes(role)).map((role) => ({
      role,
      values: countValues(rows, roles.indexOf(role)).map((counted) => ({
        ...counted,
        meaning: meaningOf(role, counted.value, reading),
      })),
    })),
    conditions: hasNeeds ? [] : countValues(rows, roles.indexOf("condition")),
  };
}
