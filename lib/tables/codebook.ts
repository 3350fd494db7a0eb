import { countKnownHeaders, type HeaderTest } from "./header";
import { filledCount, isBareNumber, isFigure, MAX_COLUMNS, MAX_ROWS_ABOVE_DATA, type Row, type Sheet } from "./sheet";

/** Each sheet is compared with each other, so only the first few are. */
const MOST_SHEETS = 20;
/** A sheet with this many known headers in one row of its own is a table, whatever else it lists. */
const OWN_HEADERS = 3;

/** A row of data has figures, where a header or a description has words. */
function findFirstData({ rows }: Sheet): number {
  return rows.slice(0, MAX_ROWS_ABOVE_DATA).findIndex((row) => filledCount(row) > 1 && row.cells.some(isFigure));
}

/** The rows that each name one column of another sheet, if they name most of them. */
function findListing(rows: Row[], other: Sheet): Row[] {
  const header = other.rows[findFirstData(other) - 1]?.cells.filter(Boolean) ?? [];
  const names = new Set(header.map((cell) => String(cell).toLowerCase()));
  for (const column of [0, 1, 2]) {
    const nameIn = ({ cells }: Row): string => String(cells[column]).toLowerCase();
    const listing = rows.filter((row) => names.has(nameIn(row)));
    if (new Set(listing.map(nameIn)).size > Math.max(1, names.size / 2)) return listing;
  }
  return [];
}

/** Whether a sheet describes the columns of another: it lists their names, or has no numbers while another has. */
export function isCodebook(sheet: Sheet, all: Sheet[], isKnownHeader: HeaderTest): boolean {
  const rows = sheet.rows.slice(0, MAX_COLUMNS);
  const tables = all
    .slice(0, MOST_SHEETS)
    .filter((other) => other !== sheet && !other.hidden?.isWholeSheet && findFirstData(other) > 0);
  if (!rows.some(({ cells }) => cells.some(isBareNumber))) return tables.length > 0;
  return tables.some((other) => {
    const listing = findListing(rows, other);
    const rest = rows.filter((row) => !listing.includes(row));
    return listing.length > 0 && countKnownHeaders({ rows: rest }, isKnownHeader) < OWN_HEADERS;
  });
}
