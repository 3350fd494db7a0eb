import writeXlsxFile from "write-excel-file/universal";
import { BYTE_ORDER_MARK, csvLines } from "@/lib/base/csv";
import type { Cell } from "./sheet";

export function csvFile(rows: Cell[][]): string {
  return BYTE_ORDER_MARK + csvLines(rows);
}

/** XLSX reads `_x000D_` as an escaped character, unless its first underscore is escaped too. */
function stored(cell: Cell): Cell | null {
  return typeof cell === "number" ? cell : cell.replace(/_(?=x[\dA-F]{4}_)/gi, "_x005F_") || null;
}

/** Text is stored as text, so no cell can become a formula. */
export async function workbookFile(sheet: string, [headers = [], ...rows]: Cell[][]): Promise<Uint8Array> {
  const widthOf = (column: number): number =>
    rows
      .slice(0, 200)
      .reduce((width, cells) => Math.max(width, String(cells[column] ?? "").length), String(headers[column]).length);
  const file = writeXlsxFile(
    [
      headers.map((value) => ({ value: stored(value) ?? undefined, fontWeight: "bold" as const })),
      ...rows.map((cells) => cells.map(stored)),
    ],
    { sheet, stickyRowsCount: 1, columns: headers.map((_, column) => ({ width: Math.min(widthOf(column), 40) + 2 })) },
  );
  return new Uint8Array(await (await file.toBlob()).arrayBuffer());
}
