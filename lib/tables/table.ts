import { sortedBy } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { pluralise } from "@/lib/base/wording";
import { columnLetters, MAX_ROWS, MAX_ROWS_ABOVE_DATA, tooManyRows, type Cell, type Row, type Sheet } from "./sheet";

export type HeaderTest = (text: string) => boolean;

/** A sheet with its header found. */
export interface Table extends Pick<Sheet, "separator" | "hidden"> {
  headerRow: number;
  /** "" for a column that has no header. */
  headers: string[];
  rows: Row[];
  /** Comments, rules and footnotes among and below the rows. */
  remarks: Row[];
  /** The names of the workbook's other sheets that are hidden. */
  hiddenSheets?: string[];
}

function filledCount({ cells }: Row): number {
  return cells.reduce<number>((count, cell) => (cell === "" ? count : count + 1), 0);
}

function knownCount({ cells }: Row, isKnownHeader: HeaderTest): number {
  return cells.filter((cell) => isKnownHeader(String(cell))).length;
}

/** How many known headers the likeliest header of a sheet has. */
export function countKnownHeaders({ rows }: Sheet, isKnownHeader: HeaderTest): number {
  return Math.max(0, ...rows.slice(0, MAX_ROWS_ABOVE_DATA).map((row) => knownCount(row, isKnownHeader)));
}

/** The row with the most known headers, or else the first that is about as full as any. */
function findHeader(rows: Row[], isKnownHeader: HeaderTest): Row | undefined {
  const top = rows.slice(0, MAX_ROWS_ABOVE_DATA);
  const fullest = Math.max(...top.map(filledCount));
  const wide = top.filter((row) => filledCount(row) > fullest / 2);
  const [best] = sortedBy(wide, (row) => -knownCount(row, isKnownHeader));
  if (!best || knownCount(best, isKnownHeader) < 2) return wide[0];
  const isHeader = (row: Row): boolean => knownCount(row, isKnownHeader) > Math.max(1, filledCount(row) / 2);
  const earlier = top.find((row, index) => row.number < best.number && isHeader(row) && top[index + 1] !== best);
  if (earlier)
    throw InputError.at(
      `Rows ${earlier.number} and ${best.number}`,
      "Each looks like a header, with other columns. Give the table one header.",
    );
  return best;
}

/** A lone cell of several words. A lone word may be a patient whose other cells are missing. */
function isProse(row: Row): boolean {
  return filledCount(row) === 1 && /\S \S+ \S|: |^```/.test(String(row.cells[0]));
}

export function toTable({ rows, separator, hidden }: Sheet, isKnownHeader: HeaderTest, headerRow?: number): Table {
  const header =
    headerRow === undefined ? findHeader(rows, isKnownHeader) : rows.find(({ number }) => number === headerRow);
  if (!header)
    throw InputError.at(
      "",
      headerRow === undefined
        ? "There is nothing in this table."
        : `Row ${headerRow} is empty, so it cannot be the header.`,
    );
  const headers = header.cells.map(String);
  const isHeaderAgain = ({ cells }: Row): boolean => headers.every((text, column) => text === (cells[column] ?? ""));
  const below = rows.filter((row) => row.number > header.number && !isHeaderAgain(row));
  const end = below.findLastIndex((row) => !isProse(row));
  const isRemark = (row: Row, index: number): boolean =>
    index > end ||
    row.cells.every((cell) => cell === "" || /^[-–—=]+$/.test(String(cell))) ||
    (filledCount(row) === 1 && /^#\D/.test(String(row.cells[0])));
  const data = below.filter((row, index) => !isRemark(row, index));
  if (data.length === 0) throw InputError.at("", `There are no rows below the header in row ${header.number}.`);
  if (data.length > MAX_ROWS) throw tooManyRows();
  return { separator, hidden, headerRow: header.number, headers, rows: data, remarks: below.filter(isRemark) };
}

export function columnCells({ rows }: Pick<Table, "rows">, column: number): Cell[] {
  return rows.map(({ cells }) => cells[column] ?? "");
}

export function columnName({ headers }: Pick<Table, "headers">, column: number): string {
  return headers[column] ? `“${headers[column]}”` : columnLetters(column);
}

/** In delimited text, a row of the wrong width has too many or too few separators, so its values are misaligned. */
export function misalignment({ headers, separator }: Table): (row: Row) => string | null {
  const named = headers.findLastIndex(Boolean) + 1;
  return ({ cells }) => {
    const filled = cells.findLastIndex((cell) => cell !== "") + 1;
    if (separator === null || (cells.length >= named && filled <= headers.length)) return null;
    const advice =
      cells.length < named
        ? "Give it a cell for each column, even an empty one."
        : "Put quotation marks around a value that holds the separator.";
    return `This row has ${pluralise(cells.length < named ? cells.length : filled, "cell")}, and the header has ${named}. ${advice}`;
  };
}
