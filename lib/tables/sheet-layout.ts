// Chart sheets, and hidden and merged cells, which read-excel-file does not handle.
import { strFromU8, strToU8, type Unzipped } from "fflate";
import { columnNumber, MAX_COLUMNS, type Hidden } from "./sheet";

function readAttribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s(?:\\w+:)?${name}=["']([^"']*)`).exec(tag)?.[1];
}

function tagsIn(parts: Unzipped, file: string, name: string): string[] {
  return strFromU8(parts[file] ?? new Uint8Array()).match(new RegExp(`<(?:\\w+:)?${name}\\s[^<>]*>`, "g")) ?? [];
}

function findRelation(parts: Unzipped, sheetTag: string): string {
  const id = readAttribute(sheetTag, "id");
  const relations = tagsIn(parts, "xl/_rels/workbook.xml.rels", "Relationship");
  return relations.find((tag) => readAttribute(tag, "Id") === id) ?? "";
}

function tagsOfSheet(parts: Unzipped, sheetPosition: number, name: string): string[] {
  const relation = findRelation(parts, tagsIn(parts, "xl/workbook.xml", "sheet")[sheetPosition] ?? "");
  return tagsIn(parts, `xl/${readAttribute(relation, "Target")?.replace(/^\/xl\//, "")}`, name);
}

/** read-excel-file fails on a sheet that is a chart, a dialog or a macro, so those are taken off the workbook's list. */
export function keepOnlyWorksheets(parts: Unzipped): Unzipped {
  const list = strFromU8(parts["xl/workbook.xml"] ?? new Uint8Array()).replace(
    /<(?:\w+:)?sheet\s[^<>]*>(?:\s*<\/(?:\w+:)?sheet>)?/g,
    (tag) => (/(chart|dialog|macro)sheet$/i.test(readAttribute(findRelation(parts, tag), "Type") ?? "") ? "" : tag),
  );
  return { ...parts, "xl/workbook.xml": strToU8(list) };
}

function isHidden(tag: string): boolean {
  return /\s(hidden=["'](1|true)|(width|ht)=["']0(\.0*)?["'])/.test(tag);
}

export function findHidden(parts: Unzipped, sheetPosition: number): Hidden {
  const state = readAttribute(tagsIn(parts, "xl/workbook.xml", "sheet")[sheetPosition] ?? "", "state");
  const spans = tagsOfSheet(parts, sheetPosition, "col")
    .filter(isHidden)
    .map((tag) => ({ first: Number(readAttribute(tag, "min")) - 1, last: Number(readAttribute(tag, "max")) - 1 }));
  return {
    isWholeSheet: state === "hidden" || state === "veryHidden",
    rows: tagsOfSheet(parts, sheetPosition, "row")
      .filter(isHidden)
      .map((tag) => Number(readAttribute(tag, "r"))),
    columns: [...Array(MAX_COLUMNS).keys()].filter((column) =>
      spans.some(({ first, last }) => first <= column && column <= last),
    ),
  };
}

/** Cells that are merged down a column show one value for every row, but only the first row stores it. */
export function fillMergedCells(parts: Unzipped, sheetPosition: number, rows: unknown[][]): void {
  // Bounds the work on overlapping merges, which a valid workbook never has.
  let budget = rows.length * (rows[0]?.length ?? 0);
  for (const tag of tagsOfSheet(parts, sheetPosition, "mergeCell")) {
    const [, letters = "", top, bottom] = /^([A-Z]+)(\d+):\1(\d+)$/.exec(readAttribute(tag, "ref") ?? "") ?? [];
    const column = columnNumber(letters) - 1;
    const value = rows[Number(top) - 1]?.[column];
    if (value === undefined || budget < 0) continue;
    const covered = rows.slice(Number(top), Number(bottom));
    budget -= covered.length;
    for (const cells of covered) cells[column] = value;
  }
}
