import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { InputError, isInputError } from "@/lib/base/input-error";
import { formatCount } from "@/lib/base/wording";
import {
  checkFileSize,
  columnNumber,
  isBlank,
  MAX_COLUMNS,
  MAX_ROWS,
  MAX_ROWS_ABOVE_DATA,
  normaliseText,
  tooManyColumns,
  tooManyRows,
  type Cell,
  type Sheet,
} from "./sheet";
import { fillMergedCells, findHidden, keepOnlyWorksheets } from "./sheet-layout";

const MAX_CELLS = 20_000_000;
const EXCEL_DIGITS = 15;
const NOT_COMPUTED = "#NOT COMPUTED";

/** The sizes are checked before anything is unpacked, and fflate unpacks no more than an entry declares. */
function unpack(bytes: Uint8Array): Unzipped {
  const isXml = ({ name }: { name: string }): boolean => /\.(xml|rels)$/.test(name);
  let size = 0;
  unzipSync(bytes, {
    filter(entry) {
      if (isXml(entry)) size += Math.max(entry.size, entry.originalSize);
      return false;
    },
  });
  checkFileSize(size, "Unpacked, this workbook");
  return unzipSync(bytes, { filter: isXml });
}

/**
 * Checks and returns a sheet's area. read-excel-file fills a grid out to the furthest value, so one stray cell could
 * take gigabytes.
 */
function checkExtent(xml: string): number {
  let [rows, columns] = [0, 0];
  for (const [, letters = "", digits] of xml.matchAll(/<(?:\w+:)?c [^<>]*?\br=["']([A-Z]+)(\d+)["'][^<>]*(?<!\/)>/g)) {
    rows = Math.max(rows, Number(digits));
    columns = Math.max(columns, columnNumber(letters));
  }
  if (columns > MAX_COLUMNS) throw tooManyColumns();
  if (rows > 2 * MAX_ROWS || /<(?:\w+:)?row [^<>]*?\br=["']\d{8}/.test(xml)) throw tooManyRows();
  return rows * columns;
}

/** read-excel-file reads an error or an uncomputed formula as an empty cell, which would mean a need of 0. */
function withErrorsAsText(xml: string): string {
  return xml
    .replace(/(<(?:\w+:)?c [^<>]*?\bt=["'])e(?=["'])/g, "$1str")
    .replace(
      /<((?:\w+:)?)c ([^<>]*)><(?:\w+:)?f\b[^<>]*(?:\/>|>[^<]*<\/(?:\w+:)?f>)(?:<(?:\w+:)?v ?\/>|<v><\/v>)?(?=<\/(?:\w+:)?c>)/g,
      (cell, prefix: string, attributes: string) =>
        // A formula whose result is an empty text was computed.
        /\bt=["']str/.test(attributes)
          ? cell
          : `<${prefix}c ${attributes.replace(/\bt=["']\w+["']/, "")} t="str"><${prefix}v>${NOT_COMPUTED}</${prefix}v>`,
    );
}

function repacked(parts: Unzipped): ArrayBuffer {
  let cells = 0;
  for (const [name, content] of Object.entries(parts)) {
    const xml = strFromU8(content);
    if (!xml.includes("sheetData")) continue;
    cells += checkExtent(xml);
    parts[name] = strToU8(withErrorsAsText(xml));
  }
  if (cells > MAX_CELLS)
    throw InputError.at(
      "",
      `This workbook spans more than ${formatCount(MAX_CELLS)} cells. Keep only those that you need.`,
    );
  return zipSync(parts, { level: 0 }).buffer;
}

function toCell(value: unknown): Cell {
  // Past 15 digits a computed value holds noise that the spreadsheet never shows.
  if (typeof value === "number") return Number(value.toPrecision(EXCEL_DIGITS));
  if (typeof value === "boolean") return String(value);
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? "#DATE";
  return typeof value === "string" ? normaliseText(value) : "";
}

/** The sheets of an XLSX file that hold anything. */
export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    const parts = keepOnlyWorksheets(unpack(bytes));
    const read = await readXlsxFile(repacked(parts));
    read.forEach(({ data }, position) => fillMergedCells(parts, position, data));
    const sheets = read.map(({ sheet, data }, position) => ({
      hidden: findHidden(parts, position),
      name: sheet,
      separator: null,
      rows: data
        .map((values, index) => ({ number: index + 1, cells: values.map(toCell) }))
        .filter(({ cells }) => !isBlank(cells)),
    }));
    if (sheets.some(({ rows }) => rows.length > MAX_ROWS + MAX_ROWS_ABOVE_DATA)) throw tooManyRows();
    return sheets.filter(({ rows }) => rows.length > 0);
  } catch (error) {
    if (isInputError(error)) throw error;
    throw InputError.at(
      "",
      "This file is damaged, or is not an XLSX workbook. Open it in a spreadsheet, and save it as XLSX or CSV.",
    );
  }
}
