import { groupBy, sortedBy } from "@/lib/base/collections";
import type { Cell, Row } from "@/lib/tables/sheet";
import { columnCells, type Table } from "@/lib/tables/table";
import { isMissing } from "./known-values";
import { isUnknownNeed } from "./read-needs";
import type { PatientReader } from "./read-patient";
import { hasNeedColumns, NEEDS, type Reading } from "./reading";

/** With more distinct values than this, a column holds measurements or free text, which nobody would recode. */
export const MOST_VALUES = 200;

export interface CountedValue {
  value: string;
  count: number;
}

/** What the user may have to decide about a table, beyond its columns. */
export interface Survey {
  /** The columns in use that some rows lack. */
  gaps: { column: number; count: number }[];
  /** Every value of a column of groups, and the likely codes for "missing" in any other. */
  codes: { column: number; values: (CountedValue & { meaning: string | undefined })[] }[];
  looksLikeOutcome: boolean;
  /** The distinct conditions, for a table that has no columns of needs. */
  conditions: CountedValue[];
}

/** Commonest first, and at most one more than `MOST_VALUES`. */
function countValues(cells: Cell[]): CountedValue[] {
  const texts = cells.filter((cell) => !isMissing(cell)).map(String);
  const counted = [...groupBy(texts, (text) => text.toLowerCase()).values()].map(([value = "", ...others]) => ({
    value,
    count: others.length + 1,
  }));
  return sortedBy(counted, ({ count }) => -count).slice(0, MOST_VALUES + 1);
}

export function lacks(row: Row, column: number, reading: Reading, reader: PatientReader): boolean {
  if (column === NEEDS) return reader.needsOf(row).every(([, need]) => need.fault === undefined && need.value === 0);
  const role = reading.roles[column] ?? "ignore";
  const cell = role === "ignore" || role === "ageUnit" ? undefined : reader.translate(row, column);
  if (cell === undefined) return false;
  return role === "resource" || role === "needs" ? isUnknownNeed(cell) : isMissing(cell);
}

function surveyCodes(table: Table, reader: PatientReader): Survey["codes"] {
  return reader.values.flatMap((values, column) => {
    if (!values.grouping && values.likelyCodes.size === 0) return [];
    const cells = columnCells(table, column).filter((cell) => values.grouping ?? values.likelyCodes.has(String(cell)));
    const counted = countValues(cells).map((one) => ({ ...one, meaning: values.translate(one.value)?.toString() }));
    return { column, values: counted };
  });
}

export function surveyTable(table: Table, reading: Reading, reader: PatientReader): Survey {
  const [{ rows }, { roles }] = [table, reading];
  const hasNeeds = hasNeedColumns(roles);
  const columns = [...roles.keys(), ...(hasNeeds || roles.includes("condition") ? [NEEDS] : [])];
  return {
    gaps: columns
      .map((column) => ({ column, count: rows.filter((row) => lacks(row, column, reading, reader)).length }))
      .filter(({ count }) => count > 0),
    codes: surveyCodes(table, reader),
    looksLikeOutcome: reader.survival.looksLikeOutcome,
    conditions: hasNeeds ? [] : countValues(rows.map((row) => reader.translate(row, roles.indexOf("condition")) ?? "")),
  };
}
