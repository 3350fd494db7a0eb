import { sum } from "@/lib/stats/moments";
import { escapeLatex as latex } from "./latex-text";
import { textWidth } from "./svg/elements";
import { cellParts, columnLabel, type Cell, type DataTable } from "./view";

/** In points, for a two-column article at \scriptsize, whose letters are as wide as Helvetica's at 8. */
const [COLUMN_WIDTH, PAGE_WIDTH, FONT_SIZE, GAP] = [225, 460, 8, 6];
const [NARROWEST_WORDS, WIDEST_WORDS] = [45, 220];
/** A float cannot break across pages, so a long table becomes several. */
const MOST_LINES = 56;

interface Row {
  source: string;
  lines: number;
  heading?: string;
}

function stack(lines: string[]): string {
  return lines.length > 1 ? `\\begin{tabular}[t]{@{}r@{}}${lines.join("\\\\")}\\end{tabular}` : lines.join("");
}

function splitHeading(label: string): string[] {
  return label.split(/(?<=\S{7}) /);
}

/** A column of figures is as wide as its widest. The columns of words share what is left, and wrap. */
function planWidths({ columns, groups }: DataTable): { widths: number[]; room: number } {
  const rows = groups.flatMap((group) => group.rows);
  const natural = columns.map((column, index) => {
    const texts = rows.map((cells) => cellParts(cells[index] ?? "")).flatMap(({ text, detail = "" }) => [text, detail]);
    const heading = typeof column === "string" ? [column] : splitHeading(column.figure);
    const widest = [...heading, ...texts].reduce((most, text) => Math.max(most, textWidth(text, FONT_SIZE)), 0);
    return typeof column === "string" ? Math.min(WIDEST_WORDS, widest + 2) : widest;
  });
  const isWords = (index: number): boolean => typeof columns[index] === "string";
  const gaps = GAP * (columns.length - 1);
  const room = sum(natural) + gaps <= COLUMN_WIDTH ? COLUMN_WIDTH : PAGE_WIDTH;
  const [words, figures] = [true, false].map((kind) => sum(natural.filter((_, index) => isWords(index) === kind)));
  const squeeze = Math.min(1, (room - gaps - (figures ?? 0)) / (words || 1));
  const widths = natural.map((width, index) =>
    isWords(index) ? Math.max(width * squeeze, Math.min(width, NARROWEST_WORDS)) : width,
  );
  return { widths, room };
}

function listRows({ columns, groups }: DataTable, widths: number[]): Row[] {
  function writeCell(cell: Cell, column: number): string {
    const { text, detail, strong } = cellParts(cell);
    const main = strong ? `\\textbf{${latex(text)}}` : latex(text);
    if (!detail) return main;
    return typeof columns[column] === "string" ? `${main}\\newline ${latex(detail)}` : stack([main, latex(detail)]);
  }
  function countLines(cell: Cell, column: number): number {
    const { text, detail = "" } = cellParts(cell);
    return sum([text, detail].map((words) => Math.ceil(textWidth(words, FONT_SIZE) / (widths[column] || 1))));
  }
  const across = Math.round(sum(widths) + GAP * (widths.length - 1));
  return groups.flatMap(({ title, rows }) => {
    const heading =
      title &&
      `\\addlinespace \\multicolumn{${columns.length}}{@{}p{${across}pt}@{}}{\\raggedright\\textit{${latex(title)}}} \\tabularnewline`;
    return rows.map((cells) => ({
      source: `${cells.map(writeCell).join(" & ")} \\\\`,
      lines: Math.max(1, ...cells.map(countLines)),
      heading,
    }));
  });
}

/** Each part repeats the heading of the group that it starts in. */
function splitIntoParts(rows: Row[]): string[][] {
  const parts: string[][] = [[]];
  let [lines, heading]: [number, string | undefined] = [0, undefined];
  for (const row of rows) {
    if (lines > 0 && lines + row.lines > MOST_LINES) {
      parts.push([]);
      [lines, heading] = [0, undefined];
    }
    const isNewGroup: boolean = row.heading !== undefined && row.heading !== heading;
    parts.at(-1)?.push(...(isNewGroup && row.heading ? [row.heading] : []), row.source);
    [lines, heading] = [lines + row.lines + (isNewGroup ? 2 : 0), row.heading];
  }
  return parts;
}

/** A `tabular` in a float of one column, or of two if it needs them. It shrinks if the paper is narrower still. */
export function tableAsLatex(table: DataTable): string {
  const { id, title, summary = [], columns, notes, source } = table;
  const { widths, room } = planWidths(table);
  const float = room === COLUMN_WIDTH ? "table" : "table*";
  const layout = columns.map((column, index) =>
    typeof column === "string"
      ? `>{\\raggedright\\arraybackslash\\hspace{0pt}}p{${Math.ceil(widths[index] ?? 0)}pt}`
      : "r",
  );
  const head = columns.map((column) =>
    typeof column === "string" ? latex(column) : stack(splitHeading(columnLabel(column)).map(latex)),
  );
  const parts = splitIntoParts(listRows(table, widths));
  const floats = parts.flatMap((rows, index) => [
    `\\begin{${float}}[tp]`,
    ...(index === 0
      ? [`\\caption{${latex(title)}}\\label{tab:${id}}`]
      : [`\\addtocounter{table}{-1}\\caption[]{${latex(title)}, continued}`]),
    `\\centering\\scriptsize\\setlength{\\tabcolsep}{${GAP / 2}pt}`,
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `\\begin{tabular}{@{}${layout.join("")}@{}}`,
    ...["\\toprule", `${head.join(" & ")} \\\\`, "\\midrule", ...rows, "\\bottomrule", "\\end{tabular}}"],
    ...(index === parts.length - 1
      ? [`\\par\\smallskip\\raggedright ${latex([...summary, ...notes, source].join(" "))}\\par`]
      : []),
    `\\end{${float}}`,
  ]);
  return ["% Needs \\usepackage{array,booktabs,graphicx}.", ...floats, ""].join("\n");
}
