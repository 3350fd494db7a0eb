import { expect, it } from "vitest";
import { formatTable } from "./table-formats";

const table = {
  id: "t",
  title: "50% of R&D_costs",
  columns: ["Name", { figure: "Holm’s p" }],
  groups: [{ title: "\\input{x}", rows: [["[a|b]\n<i>*", { text: "−0.1", detail: "< 1", strong: true }]] }],
  notes: ["Note."],
  source: "Source #1.",
};

it("writes LaTeX in which text stays text", () => {
  const latex = formatTable(table, "tex");
  expect(latex).toContain("\\caption{50\\% of R\\&D\\_costs}");
  expect(latex).toContain("\\textit{\\textbackslash{}input\\{x\\}}");
  expect(latex).toContain("{[}a\\textbar{}b] \\textless{}i\\textgreater{}{*} & ");
  expect(latex).toContain("\\textbf{$-$0.1}");
  expect(latex).toContain("Note. Source \\#1.");
});

it("gives pdflatex symbols as maths and other scripts in Latin letters, and other engines the words as written", () => {
  const latex = formatTable({ ...table, title: "罗尔斯 ≥ 65, α, Żółw, 一%" }, "tex");
  expect(latex).toContain("\\ifdefined\\Umathcode{}罗尔斯\\else{}LuoErSi\\fi{} $\\geq$ 65, $\\alpha$, Żółw, ");
  expect(latex).toContain("{}一\\%\\else{}Yi\\%\\fi{}");
});

it("sets a wide table across both columns, and splits a long one into floats that repeat their heading", () => {
  const wide = { ...table, columns: Array(9).fill({ figure: "Difference" }) };
  const long = formatTable({ ...wide, groups: [{ title: "Group", rows: Array(100).fill(Array(9).fill("1")) }] }, "tex");
  expect(["\\begin{table*}", "\\textit{Group}", "\\label"].map((mark) => long.split(mark).length - 1)).toEqual([
    2, 2, 1,
  ]);
  expect(formatTable(table, "tex")).toContain("\\begin{table}[tp]");
});

it("writes Markdown in which text stays in its cell", () => {
  expect(formatTable(table, "md").split("\n").slice(2, 6)).toEqual([
    "| Name | Holm’s p |",
    "| --- | ---: |",
    "| *\\\\input{x}* |  |",
    "| \\[a\\|b\\] \\<i\\>\\* | **−0.1 (\\< 1)** |",
  ]);
});

it("writes CSV with numbers as numbers, and every digit", () => {
  const rows = [
    ["a", { text: "< 0.001", exact: 2e-7, interval: [-0.5, 1] }],
    ["b", "−1,200.5"],
    ["c", "the same"],
  ];
  expect(formatTable({ ...table, groups: [{ rows }] }, "csv").split("\r\n")).toEqual([
    'Name,Holm’s p,"Holm’s p, low95","Holm’s p, high95","Holm’s p, note",Source',
    "a,2e-7,-0.5,1,,Source #1.",
    "b,-1200.5,,,,Source #1.",
    "c,,,,the same,Source #1.",
    "",
  ]);
});
