import { InputError } from "@/lib/base/input-error";
import { formatCount } from "@/lib/base/wording";

/** A number comes from a workbook or from JSON, where it has no spelling to interpret. An empty cell is "". */
export type Cell = string | number;

export interface Row {
  /** Counted from 1, as in a spreadsheet. */
  number: number;
  cells: Cell[];
}

/** What a workbook holds but does not show. */
export interface Hidden {
  isWholeSheet: boolean;
  /** Row numbers, including the rows that a filter hides. */
  rows: number[];
  /** Column indexes, from 0. */
  columns: number[];
}

export interface Sheet {
  name: string;
  /** Blank rows are left out. */
  rows: Row[];
  /** Null unless the sheet was text. */
  separator: string | null;
  /** Only a workbook has this. */
  hidden?: Hidden;
}

export const MAX_FILE_BYTES = 50 * 1024 * 1024;
export const MAX_ROWS = 100_000;
export const MAX_COLUMNS = 500;
/** How far down a sheet its header may stand. */
export const MAX_ROWS_ABOVE_DATA = 100;

export function checkFileSize(bytes: number, what: string = "This file"): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const megabytes = formatCount(Math.ceil(bytes / 1024 / 1024));
  throw InputError.at(
    "",
    `${what} is ${megabytes} MB, and the limit is 50 MB. Keep only the rows and columns that you need.`,
  );
}

export function tooManyRows(): InputError {
  return InputError.at("", `This table has more than ${formatCount(MAX_ROWS)} rows. Keep only the rows that you need.`);
}

export function tooManyColumns(): InputError {
  return InputError.at("", `This table has more than ${MAX_COLUMNS} columns. Keep only the columns that you need.`);
}

const IS_TIDY = /^[!-~]*$/;

/** One line, single spaces, and none of the invisible characters that copying leaves behind. */
export function normaliseText(text: string): string {
  if (IS_TIDY.test(text)) return text;
  return text
    .replace(/[\u00AD\u200B\u200E\u200F\u2060\uFEFF]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize();
}

export function isBlank(cells: Cell[]): boolean {
  return cells.every((cell) => cell === "");
}

export function filledCount({ cells }: Row): number {
  return cells.reduce<number>((count, cell) => (cell === "" ? count : count + 1), 0);
}

/** Anything that starts as a number does, such as "18 months". */
export function isFigure(cell: Cell): boolean {
  return /^[-<>.,]?\d/.test(String(cell));
}

/** A number or a percentage, and not a range or a label such as "6 months". */
export function isBareNumber(cell: Cell): boolean {
  return typeof cell === "number" || /^[.,]?\d[\d.,]* ?%?$/.test(cell);
}

/** A is 1, and AA is 27. */
export function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

/** A, B, … Z, AA, as a spreadsheet names them. */
export function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}
