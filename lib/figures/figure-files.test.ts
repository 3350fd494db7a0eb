import { extractText, getDocumentProxy } from "unpdf";
import { expect, it } from "vitest";
import { editFigure, listLabels, NO_EDITS } from "./edit-figure";
import { writeCaption } from "./figure-caption";
import { figurePdf } from "./figure-pdf";
import { splitIntoRuns } from "./pdf-text";
import { drawFigure } from "./svg/draw-figure";

const panel = (id, series) => ({
  ...{ id, title: `Panel ${id}`, subtitle: "", meaning: "", axisTitle: "Points", decimals: 1, ticks: [0, 1] },
  points: [{ series, category: 0, value: 0.5, interval: [0.2, 0.8], n: 12 }],
});
const figure = {
  ...{
    kind: "dots",
    id: "f",
    title: "The title",
    notes: ["Bars are 95% t intervals."],
    source: "Agents: a:b. Seed 1.",
  },
  ...{
    categoryTitle: "Score",
    categories: ["Survival"],
    unit: "cohorts",
    panels: [panel("x", "one"), panel("y", "two")],
  },
  series: ["one", "two"].map((id, lane) => ({ id, label: `Series ${id}`, role: "joint", hollow: false, lane })),
};
const wordsOf = ({ svg }) => [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map(([, words]) => words).join(" | ");

it("draws the bare figure with lettered panels, and leaves the rest to its caption", () => {
  expect(wordsOf(drawFigure(figure))).toMatch(/^(?!.*(The title|t intervals|Seed)).*\(a\) Panel x.*\(b\) Panel y/);
  expect(wordsOf(drawFigure(figure, { isCaptioned: true }))).toMatch(/^The title.*t intervals.*Seed 1/);
  expect(writeCaption(figure)).toBe(
    "The title. Series one (n = 12 cohorts); Series two (n = 12 cohorts). Bars are 95% t intervals. Agents: a:b. Seed 1.",
  );
});

it.each([
  ["Agents: rule-based, not a language model. Seed 1.", "Agents: rule-based, not a language model"],
  [
    "First agent: a:b; second agent: rule-based, not a language model.",
    "Some agents: rule-based, not a language model",
  ],
])("keeps the mark of rule-based agents, whatever is renamed: %s", (source, mark) => {
  const names = Object.fromEntries(listLabels(figure).map((label) => [label, "Renamed"]));
  expect(
    wordsOf(drawFigure(editFigure({ ...figure, source }, { ...NO_EDITS, names })))
      .split(" | ")
      .at(-1),
  ).toBe(mark);
});

it("renames series and axes, and hides a panel with the series that only it has", () => {
  const edited = editFigure(figure, {
    names: { "Series one": "Ours", Points: "Gain", Score: " " },
    hiddenPanels: ["y"],
  });
  expect(listLabels(edited)).toEqual(["Ours", "Score", "Gain"]);
  expect(editFigure(figure, { names: {}, hiddenPanels: ["x", "y"] }).panels).toHaveLength(2);
});

it("makes room for every line of a long label", () => {
  const heightWith = (label) => drawFigure({ ...figure, categories: [label, label] }, { width: 470 }).height;
  expect(heightWith("utilitarian with the regional protocol of the northern hospitals")).toBeGreaterThanOrEqual(
    heightWith("care") + 2 * 26,
  );
});

it("orders right-to-left words, and mirrors their brackets", () => {
  expect(splitIntoRuns("a אב (גד) b").map(({ text }) => text)).toEqual(["a ", "(", "גד", ")", " ", "אב", " b"]);
});

it("keeps a number on its own side of a right-to-left name, and draws no isolate", () => {
  const { svg } = drawFigure({ ...figure, categories: ["אב, 12 runs", "b"] });
  const runs = splitIntoRuns(/>([^<]*12 runs)</.exec(svg)[1]);
  expect(runs.map(({ text }) => text)).toEqual(["אב", ", 12 runs"]);
});

it("has a glyph for every letter of a name in another script, and embeds only those", async () => {
  const names = [
    "罗尔斯主义者",
    "한국어",
    "ひらがな",
    "≥ α",
    "ไทย",
    "أخلاق",
    "שלום",
    "न्याय",
    "நீதி",
    "ন্যায়",
    "న్యాయం",
    "ፍትህ",
    "សីល",
    "တရား",
    "ਨਿਆਂ",
    "ન્યાય",
    "ನ್ಯಾಯ",
    "നീതി",
    "යුක්ති",
  ];
  const file = await figurePdf({ ...figure, categories: names }, "two-column");
  const { text } = await extractText(await getDocumentProxy(new Uint8Array(file)), { mergePages: true });
  for (const name of names.slice(0, 5)) expect(text).toContain(name);
  expect(text).not.toContain("\0");
  expect(file.length).toBeLessThan(100_000);
});

it("draws the marks that stand over a letter", async () => {
  const file = await figurePdf({ ...figure, categories: ["ที่นี่"] }, "two-column");
  const { text } = await extractText(await getDocumentProxy(new Uint8Array(file)), { mergePages: true });
  expect(text.match(/\p{M}/gu)).toHaveLength(4);
});
