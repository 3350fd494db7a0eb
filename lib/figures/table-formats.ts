import { csvLines } from "@/lib/base/csv";
import { cellParts, columnLabel, type Cell, type DataTable } from "./view";

export const TABLE_FORMATS = ["tex", "md", "csv"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

function cellText(cell: Cell): string {
  const { text, detail } = cellParts(cell);
  return detail ? `${text} (${detail})` : text;
}

const LATEX: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // Directly after a row's `\\`, LaTeX would read these characters as options of that command.
  "[": "{[}",
  "*": "{*}",
  "−": "$-$",
  "×": "$\\times$",
  "↑": "$\\uparrow$",
  "↓": "$\\downarrow$",
  Σ: "$\\Sigma$",
};

function latex(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[\\~^<>|[*−×↑↓Σ&%$#_{}]/g, (character) => LATEX[character] ?? `\\${character}`);
}

function stacked(lines: string[]): string {
  return lines.length > 1 ? `\\begin{tabular}[t]{@{}r@{}}${lines.join("\\\\")}\\end{tabular}` : lines.join("");
}

/** A `longtable`, since the paper's table outgrows a page. Columns of words wrap, and a cell's detail goes beneath it. */
function tableAsLatex({ id, title, summary = [], columns, groups, notes, source }: DataTable): string {
  const row = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  const cellOf = (cell: Cell, column: number): string => {
    const { text, detail, strong } = cellParts(cell);
    const main = strong ? `\\textbf{${latex(text)}}` : latex(text);
    if (!detail) return main;
    const small = `{\\tiny ${latex(detail)}}`;
    return typeof columns[column] === "string" ? `${main}\\newline ${small}` : stacked([main, small]);
  };
  const wordColumns = columns.filter((column) => typeof column === "string").length;
  const wordWidth = Math.min(
    0.45,
    Math.max(0.1, (0.95 - 0.115 * (columns.length - wordColumns)) / wordColumns - 0.02),
  ).toFixed(2);
  const heading = (column: DataTable["columns"][number]): string =>
    typeof column === "string" ? latex(column) : stacked(latex(column.figure).split(/(?<=\S{7}) /));
  return [
    "% Needs \\usepackage{array,booktabs,longtable}, and XeLaTeX or LuaLaTeX if a name is not in Latin letters.",
    "{\\scriptsize\\setlength{\\tabcolsep}{3pt}",
    `\\begin{longtable}{@{}${columns.map((column) => (typeof column === "string" ? `>{\\raggedright\\arraybackslash}p{${wordWidth}\\linewidth}` : "r")).join("")}@{}}`,
    `\\caption{${latex(title)}}\\label{tab:${id}} \\\\`,
    ...["\\endfirsthead", "\\endhead"].flatMap((end) => ["\\toprule", row(columns.map(heading)), "\\midrule", end]),
    ...groups.flatMap((group) => [
      ...(group.title
        ? [`\\addlinespace \\multicolumn{${columns.length}}{@{}l}{\\textit{${latex(group.title)}}} \\\\*`]
        : []),
      ...group.rows.map((cells) => row(cells.map(cellOf))),
    ]),
    "\\bottomrule",
    "\\end{longtable}",
    `\\noindent ${latex([...summary, ...notes, source].join(" "))}\\par}`,
    "",
  ].join("\n");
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

/** Writes numbers unformatted, and each interval as two extra columns. */
function tableAsCsv({ columns, groups, source }: DataTable): string {
  const isGrouped = groups.some(({ title }) => title);
  const hasInterval = columns.map((_, column) =>
    groups.some(({ rows }) => rows.some((cells) => cellParts(cells[column] ?? "").interval)),
  );
  const header = columns
    .map(columnLabel)
    .flatMap((label, column) => (hasInterval[column] ? [label, `${label}, low95`, `${label}, high95`] : label));
  const valuesOf = (cell: Cell, column: number): (string | number | null)[] => [
    csvValue(cell),
    ...(hasInterval[column] ? (cellParts(cell).interval ?? [null, null]) : []),
  ];
  const rows = groups.flatMap(({ title = "", rows: ofGroup }) =>
    ofGroup.map((cells) => [...(isGrouped ? [title] : []), ...cells.flatMap(valuesOf), source]),
  );
  return csvLines([[...(isGrouped ? ["Group"] : []), ...header, "Source"], ...rows]);
}

export function formatTable(table: DataTable, format: TableFormat): string {
  return { tex: tableAsLatex, md: tableAsMarkdown, csv: tableAsCsv }[format](table);
}
