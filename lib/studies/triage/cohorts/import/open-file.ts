import { sortedBy } from "@/lib/base/collections";
import { decodeText } from "@/lib/base/decode-text";
import { InputError } from "@/lib/base/input-error";
import { parseJson } from "@/lib/base/parse-json";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { readDelimited } from "@/lib/tables/read-delimited";
import { readWorkbook } from "@/lib/tables/read-workbook";
import { checkFileSize, type Sheet } from "@/lib/tables/sheet";
import { countKnownHeaders, toTable, type Table } from "@/lib/tables/table";
import { isKnownHeader } from "./column-roles";
import { readJsonContents } from "./read-json";

/** Whole cohorts, which need no interpreting, or sheets of patients, the likeliest first. */
export type FileContents =
  { cohorts: Cohort[]; sheets?: undefined } | { cohorts?: undefined; sheets: Sheet[]; encoding?: string };

const OTHER_FORMATS: [signature: string, message: string][] = [
  [
    "\xD0\xCF\x11\xE0",
    "This is an old XLS workbook, or one with a password. Save it as XLSX with no password, or as CSV.",
  ],
  ["%PDF", "This is a PDF. Copy its table into a spreadsheet, and import that."],
  ["\x1F\x8B", "This file is compressed. Unpack it first."],
];

/** A file's name without its extension, used as the name of its cohort. */
export function stripExtension(fileName: string): string {
  return fileName.replace(/(?<=.)\.\w{1,5}$/, "").slice(0, 150);
}

/** Tells the format from the content, since the name of a saved file is often wrong. */
export async function openFile(bytes: Uint8Array, name: string, encoding?: string): Promise<FileContents> {
  checkFileSize(bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  const refusal = OTHER_FORMATS.find(([signature]) => start.startsWith(signature));
  if (refusal) throw InputError.at("", refusal[1]);
  if (start === "PK\x03\x04")
    return { sheets: sortedBy(await readWorkbook(bytes), (sheet) => -countKnownHeaders(sheet, isKnownHeader)) };
  const decoded = decodeText(bytes, encoding);
  if (/^\s*(\{|\[\s*[{\]]|\/[/*])/.test(decoded.text)) return readJsonContents(parseJson(decoded.text), name);
  return { sheets: [readDelimited(decoded.text, isKnownHeader)], encoding: decoded.encoding };
}

export interface TableChoice {
  sheet?: string;
  headerRow?: number;
}

/** `rivals` are other sheets that look as much like a table of patients. A hidden sheet is read only by its name. */
export function chooseTable(
  sheets: Sheet[],
  { sheet: name, headerRow }: TableChoice,
): { table: Table; sheet: string; visible: string[]; rivals: string[] } {
  const listNames = (some: Sheet[]): string[] => some.map((one) => one.name);
  const visible = sheets.filter(({ hidden }) => !hidden?.isWholeSheet);
  const sheet = name === undefined ? visible[0] : sheets.find((one) => one.name === name);
  if (!sheet) {
    throw InputError.at(
      "",
      visible.length > 0
        ? `No sheet with values is called “${name}”. There are: ${listNames(visible).join(", ")}.`
        : sheets.length > 0
          ? "Only hidden sheets of this workbook hold anything. Unhide the one with the patients."
          : "There is nothing in this workbook.",
    );
  }
  const others = sheets.filter((one) => one !== sheet);
  const rivals = others.filter(
    (one) =>
      visible.includes(one) &&
      countKnownHeaders(one, isKnownHeader) >= Math.max(2, countKnownHeaders(sheet, isKnownHeader) - 1),
  );
  const hiddenSheets = listNames(others.filter((one) => !visible.includes(one)));
  return {
    table: { ...toTable(sheet, isKnownHeader, headerRow), hiddenSheets },
    sheet: sheet.name,
    visible: listNames(visible),
    rivals: listNames(rivals),
  };
}
