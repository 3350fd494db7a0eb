import { csvLines } from "@/lib/base/csv";
import { tableAsLatex } from "./table-latex";
import { cellParts, columnLabel, type Cell, type DataTable } from "./view";

export const TABLE_FORMATS = ["tex", "md", "csv"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

function cellText(cell: Cell): string {
  const { text, detail } = cellParts(cell);
  return detail ? `${text} (${detail})` : text;
}

function markdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
}

function tableAsMarkdown({ title, summary = [], columns, groups, notes, source }: DataTable): string {
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const cellOf = (cell: Cell): string =>
    cellParts(cell).strong ? `**${markdown(cellText(cell))}**` : markdown(cellText(cell));
  return [
    `**${markdown(title)}**`,
    "",
    row(columns.map((column) => markdown(columnLabel(column)))),
    row(columns.map((column) => (typeof column === "string" ? "---" : "---:"))),
    ...groups.flatMap((group) => [
      ...(group.title ? [row(columns.map((_, index) => (index === 0 ? `*${markdown(group.title ?? "")}*` : "")))] : []),
      ...group.rows.map((cells) => row(cells.map(cellOf))),
    ]),
    "",
    markdown([...summary, ...notes, source].join(" ")),
    "",
  ].join("\n");
}

function csvValue(cell: Cell): string | number | null {
  const { text, exact } = cellParts(cell);
  if (exact !== undefined || text === "–") return exact ?? null;
  return /^[+−]?[\d,]+(\.\d+)?$/.test(text) ? Number(text.replace("−", "-").replaceAll(",", "")) : cellText(cell);
}

/** Writes numbers unformatted. Intervals, and words that stand among numbers, get columns of their own. */
function tableAsCsv({ columns, groups, source }: DataTable): string {
  const isGrouped = groups.some(({ title }) => title);
  const rows = groups.flatMap(({ title = "", rows: ofGroup }) => ofGroup.map((cells) => ({ title, cells })));
  const written = columns.flatMap((column, index) => {
    const [label, cells] = [columnLabel(column), rows.map((row) => row.cells[index] ?? "")];
    const values = cells.map(csvValue);
    const only = (type: string): typeof values =>
      values.map((value) => (typeof value === type && value !== "" ? value : null));
    const [numbers, words] = [only("number"), only("string")];
    const intervals = cells.map((cell) => cellParts(cell).interval);
    const has = (found: unknown[]): boolean => found.some((value) => value !== null && value !== undefined);
    const isNumeric = typeof column !== "string" && has(numbers);
    return [
      { label, values: isNumeric ? numbers : values },
      ...(has(intervals)
        ? ["low95", "high95"].map((end, side) => ({
            label: `${label}, ${end}`,
            values: intervals.map((interval) => interval?.[side] ?? null),
          }))
        : []),
      ...(isNumeric && has(words) ? [{ label: `${label}, note`, values: words }] : []),
    ];
  });
  return csvLines([
    [...(isGrouped ? ["Group"] : []), ...written.map(({ label }) => label), "Source"],
    ...rows.map(({ title }, row) => [
      ...(isGrouped ? [title] : []),
      ...written.map(({ values }) => values[row] ?? null),
      source,
    ]),
  ]);
}

export function formatTable(table: DataTable, format: TableFormat): string {
  return { tex: tableAsLatex, md: tableAsMarkdown, csv: tableAsCsv }[format](table);
}
