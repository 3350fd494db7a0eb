import Papa from "papaparse";

// A spreadsheet runs a cell that starts like a formula, even behind spaces. A leading apostrophe keeps it text.
const LOOKS_LIKE_FORMULA = /^'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

export function withoutFormulaGuard(cell: string): string {
  return cell.startsWith("'") && LOOKS_LIKE_FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** Without it, Excel reads a UTF-8 file in the system's own encoding. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** Lines of CSV, each ended by CRLF. Null is an empty cell, and numbers keep every digit. */
export function csvLines(rows: (string | number | boolean | null)[][]): string {
  if (rows.length === 0) return "";
  // Quoted, since a spreadsheet set to split at semicolons or tabs would otherwise start a new cell there.
  const quotes = (cell: unknown): boolean => typeof cell === "string" && /[;\t]/.test(cell);
  return `${Papa.unparse(rows, { escapeFormulae: LOOKS_LIKE_FORMULA, quotes })}\r\n`;
}
