/** Columns padded to line up, with the first `textColumns` to the left and the figures after them to the right. */
export function textTable(rows: string[][], textColumns: number): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widthOf(column)) : cell.padStart(widthOf(column));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
