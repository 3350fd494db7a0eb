import { sortedBy } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { filledCount, isBareNumber, isFigure, MAX_ROWS_ABOVE_DATA, type Cell, type Row, type Sheet } from "./sheet";

export type HeaderTest = (text: string) => boolean;

export interface Header {
  /** "" for a column that has no name. */
  names: string[];
  /** One row, or two that are read together. */
  rows: Row[];
}

function knownCount({ cells }: Pick<Row, "cells">, isKnownHeader: HeaderTest): number {
  return cells.filter((cell) => isKnownHeader(String(cell))).length;
}

/** How many known headers the likeliest header of a sheet has. */
export function countKnownHeaders({ rows }: Pick<Sheet, "rows">, isKnownHeader: HeaderTest): number {
  return Math.max(0, ...rows.slice(0, MAX_ROWS_ABOVE_DATA).map((row) => knownCount(row, isKnownHeader)));
}

/** The row with the most known headers, or else the first that is about as full as any. */
export function findHeaderRow(rows: Row[], isKnownHeader: HeaderTest): Row | undefined {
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

/** The names that two rows give together, as with "Needs" over "icu" and "nursing", or "age" over "months". */
function joinRows(upper: Row, lower: Row, isKnownHeader: HeaderTest): Header | undefined {
  if (filledCount(upper) < 2 || [...upper.cells, ...lower.cells].some(isBareNumber)) return undefined;
  const columns = Array.from({ length: Math.max(upper.cells.length, lower.cells.length) }, (_, column) => {
    const [top, below] = [String(upper.cells[column] ?? ""), String(lower.cells[column] ?? "")];
    const both = `${top} (${below.replace(/^[([](.*)[)\]]$/, "$1")})`;
    const isUnit = top !== "" && /\p{L}{2}|^\W?[%h]\W?$/u.test(below) && isKnownHeader(both);
    const opensGroup = !upper.cells[column + 1] && Boolean(lower.cells[column + 1]);
    const isOwnName = top === "" || opensGroup || isKnownHeader(below);
    return { top, below, isUnit, name: below === "" ? top : isOwnName && !isUnit ? below : both };
  });
  const names = columns.map(({ name }) => name);
  const isStaggered =
    columns.some(({ top, below }) => top && !below) && columns.some(({ top, below }) => !top && below);
  const givesUnits = columns.every(({ top, below, isUnit }) => isUnit || !below || !isKnownHeader(top));
  const known = (cells: Cell[]): number => knownCount({ cells }, isKnownHeader);
  const isOneHeader =
    (isStaggered && known(lower.cells) > 0 && known(names) >= Math.max(known(upper.cells), known(lower.cells))) ||
    (givesUnits && columns.some(({ isUnit }) => isUnit));
  return isOneHeader ? { names, rows: [upper, lower] } : undefined;
}

/** The header in a row, with the row below or above it if that completes it. */
export function readHeader(rows: Row[], row: Row, isKnownHeader: HeaderTest): Header {
  const [above, below] = [-1, 1].map((step) => rows.find(({ number }) => number === row.number + step));
  return (
    (below && joinRows(row, below, isKnownHeader)) ??
    (above && joinRows(above, row, isKnownHeader)) ?? { names: row.cells.map(String), rows: [row] }
  );
}

/** How many of the rows under a header only describe its columns, as a survey tool's questions and ids do. */
export function countLabelRows(below: Row[], isKnownHeader: HeaderTest): number {
  const ids = below.slice(0, 2).findIndex(({ cells }) => cells.some((cell) => String(cell).includes("ImportId")));
  if (ids >= 0) return ids + 1;
  const [first, second] = below;
  if (!first || !second || first.cells.some(isFigure)) return 0;
  const overFigures = first.cells.filter((_, column) => isFigure(second.cells[column] ?? "")).map(String);
  const isLabel = (text: string): boolean => isKnownHeader(text) || /\p{L} .*\p{L} ?\?$/u.test(text);
  return overFigures.filter(isLabel).length >= 2 ? 1 : 0;
}
