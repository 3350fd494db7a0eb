import { InputError } from "@/lib/base/input-error";
import { pluralise } from "@/lib/base/wording";
import { countLabelRows, findHeaderRow, readHeader, type HeaderTest } from "./header";
import { columnLetters, filledCount, MAX_ROWS, tooManyRows, type Cell, type Row, type Sheet } from "./sheet";

/** A sheet with its header found. */
export interface Table extends Pick<Sheet, "separator" | "hidden"> {
  headerRow: number;
  /** The rows of a header that takes two. */
  joinedRows?: number[];
  /** "" for a column that has no header. */
  headers: string[];
  rows: Row[];
  /** Labels, comments, rules and footnotes among and below the rows. */
  remarks: Row[];
  /** The names of the workbook's other sheets that are hidden. */
  hiddenSheets?: string[];
}

/** A lone cell of several words. A lone word may be a patient whose other cells are missing. */
function isProse(row: Row): boolean {
  return filledCount(row) === 1 && /\S \S+ \S|: |^```/.test(String(row.cells[0]));
}

export function toTable({ rows, separator, hidden }: Sheet, isKnownHeader: HeaderTest, headerRow?: number): Table {
  const header =
    headerRow === undefined ? findHeaderRow(rows, isKnownHeader) : rows.find(({ number }) => number === headerRow);
  if (!header)
    throw InputError.at(
      "",
      headerRow === undefined
        ? "There is nothing in this table."
        : `Row ${headerRow} is empty, so it cannot be the header.`,
    );
  const { names: headers, rows: written } = readHeader(rows, header, isKnownHeader);
  const isHeaderAgain = ({ cells }: Row): boolean =>
    written.some((row) => row.cells.every((text, column) => String(text) === (cells[column] ?? "")));
  const below = rows.filter((row) => written.every(({ number }) => row.number > number) && !isHeaderAgain(row));
  const start = countLabelRows(below, isKnownHeader);
  const end = below.findLastIndex((row) => !isProse(row));
  const isRemark = (row: Row, index: number): boolean =>
    index < start ||
    index > end ||
    row.cells.every((cell) => cell === "" || /^[-–—=]+$/.test(String(cell))) ||
    (filledCount(row) === 1 && /^#\D/.test(String(row.cells[0])));
  const data = below.filter((row, index) => !isRemark(row, index));
  if (data.length === 0) throw InputError.at("", `There are no rows below the header in row ${header.number}.`);
  if (data.length > MAX_ROWS) throw tooManyRows();
  return {
    separator,
    hidden,
    headerRow: header.number,
    joinedRows: written.length > 1 ? written.map(({ number }) => number) : undefined,
    headers,
    rows: data,
    remarks: below.filter(isRemark),
  };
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
