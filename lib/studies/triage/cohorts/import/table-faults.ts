import { getOrCreate } from "@/lib/base/collections";
import type { InputFault } from "@/lib/base/input-error";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import { columnName, type Table } from "@/lib/tables/table";

const MOST_FAULTS = 1000;
const MOST_ROWS_NAMED = 8;

export function describeRows(numbers: number[]): string {
  const more = numbers.length - MOST_ROWS_NAMED;
  const named = [...numbers.slice(0, MOST_ROWS_NAMED).map(String), ...(more > 0 ? [`${formatCount(more)} more`] : [])];
  return `${numbers.length === 1 ? "Row" : "Rows"} ${formatList(named)}`;
}

/** Gathers every fault of a table. Rows with the same fault are listed together, and a cell keeps only its first. */
export class TableFaults {
  private readonly general: InputFault[] = [];
  private readonly groups = new Map<string, { column: number | null; message: string; rows: number[] }>();
  private readonly faulted = new Set<string>();

  constructor(private readonly table: Table) {}

  add(field: string, message: string): void {
    if (
      !this.general.some((fault) => fault.field === field && fault.message === message) &&
      this.general.length < MOST_FAULTS
    )
      this.general.push({ field, message });
  }

  /** `column` is null for a fault of the whole row. */
  at(row: number, column: number | null, message: string): void {
    if (this.faulted.has(`${row} ${column}`)) return;
    this.faulted.add(`${row} ${column}`);
    getOrCreate(this.groups, `${column} ${message}`, () => ({ column, message, rows: [] })).rows.push(row);
  }

  list(): InputFault[] {
    const groups = [...this.groups.values()].sort(
      (a, b) => (a.rows[0] ?? 0) - (b.rows[0] ?? 0) || (a.column ?? -1) - (b.column ?? -1),
    );
    const listed = groups.slice(0, MOST_FAULTS).map(({ column, message, rows }) => ({
      field: describeRows(rows) + (column === null ? "" : `, column ${columnName(this.table, column)}`),
      message,
    }));
    const more = groups.length - listed.length;
    return [
      ...this.general,
      ...listed,
      ...(more > 0 ? [{ field: "", message: `And ${pluralise(more, "more fault")}.` }] : []),
    ];
  }
}
