import { sortedBy } from "@/lib/base/collections";
import { decodeText } from "@/lib/base/decode-text";
import { InputError } from "@/lib/base/input-error";
import { parseJson } from "@/lib/base/parse-json";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { isCodebook } from "@/lib/tables/codebook";
import { countKnownHeaders } from "@/lib/tables/header";
import { adviseOnFormat } from "@/lib/tables/other-formats";
import { readDelimited } from "@/lib/tables/read-delimited";
import { readWorkbook } from "@/lib/tables/read-workbook";
import { checkFileSize, type Sheet } from "@/lib/tables/sheet";
import { toTable, type Table } from "@/lib/tables/table";
import { isKnownHeader } from "./column-roles";
import { readJsonContents } from "./read-json";

/** Whole cohorts, which need no interpreting, or sheets of patients, the likeliest first. */
export type FileContents =
  { cohorts: Cohort[]; sheets?: undefined } | { cohorts?: undefined; sheets: Sheet[]; encoding?: string };

/** A file's name without its extension, used as the name of its cohort. */
export function stripExtension(fileName: string): string {
  return fileName.replace(/(?<=.)\.\w{1,5}$/, "").slice(0, 150);
}

/** How much a sheet looks like a table of patients. A codebook uses the same words, so it comes last. */
function rateSheet(sheet: Sheet, all: Sheet[]): number {
  return isCodebook(sheet, all, isKnownHeader) ? -1 : countKnownHeaders(sheet, isKnownHeader);
}

/** Tells the format from the content, since the name of a saved file is often wrong. */
export async function openFile(bytes: Uint8Array, name: string, encoding?: string): Promise<FileContents> {
  const advice = adviseOnFormat(bytes);
  if (advice) throw InputError.at("", advice);
  checkFileSize(bytes.length);
  if (String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04") {
    const sheets = await readWorkbook(bytes);
    return { sheets: sortedBy(sheets, (sheet) => -rateSheet(sheet, sheets)) };
  }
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
  const least = Math.max(2, rateSheet(sheet, sheets) - 1);
  const rivals = others.filter((one) => visible.includes(one) && rateSheet(one, sheets) >= least);
  const hiddenSheets = listNames(others.filter((one) => !visible.includes(one)));
  return {
    table: { ...toTable(sheet, isKnownHeader, headerRow), hiddenSheets },
    sheet: sheet.name,
    visible: listNames(visible),
    rivals: listNames(rivals),
  };
}
