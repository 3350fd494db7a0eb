import { distinct, groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { capitalise, formatCount, pluralise } from "@/lib/base/wording";
import type { FigureSeries, Panel, PanelFigure } from "@/lib/figures/figure";
import type { View } from "@/lib/figures/view";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import {
  estimateRate,
  FEWEST_CHECKED,
  isSampleDone,
  listLabelledTurns,
  type CodingBatch,
  type LabelledTurn,
  type Rate,
} from "@/lib/studies/coding/labelled-turns";
import { withQuery } from "@/lib/transcripts/links";
import { describeAgents, describeJudge, describeSource, GROUPINGS, type QuotationFilters } from "./words";

interface Group {
  title: string;
  filters: QuotationFilters;
  /** One for each code. */
  rates: Rate[];
}

function formatPercent(share: number): string {
  return (100 * share).toFixed(0);
}

function drawRates(batch: CodingBatch, id: string, title: string, groups: Group[]): PanelFigure {
  const { codebook, model } = batch.snapshot;
  const series: FigureSeries[] = [
    { id: "checked", label: model ? "Corrected by people" : "People’s sample", role: "joint", hollow: false, lane: 0 },
    { id: "unchecked", label: "Model-labelled, unchecked", role: "joint", hollow: true, lane: 0 },
  ];
  const panels = groups.map(({ title: name, filters, rates }, index): Panel => ({
    ...{ id: `${id}-${index + 1}`, title: name, subtitle: "", meaning: "" },
    ...{ axisTitle: "% of turns", decimals: 1, ticks: [0, 25, 50, 75, 100] },
    points: rates.flatMap(({ mean, interval, isChecked, turns }, category) =>
      mean === null
        ? []
        : {
            ...{ series: isChecked ? "checked" : "unchecked", category, value: 100 * mean, n: turns },
            interval: interval && [100 * interval[0], 100 * interval[1]],
            href: withQuery(`/batches/${batch.facts.id}/quotations`, {
              ...filters,
              code: codebook.codes[category]?.name,
            }),
          },
    ),
  }));
  const used = new Set(panels.flatMap(({ points }) => points.map((point) => point.series)));
  return {
    ...{ kind: "dots", id, title, categoryTitle: "Code", unit: "turns", panels, source: describeSource(batch) },
    categories: codebook.codes.map(({ name }) => name),
    series: series.filter((one) => used.has(one.id)),
    notes: [
      `Bars are 95% intervals, clustered by cohort or group, from ${FEWEST_UNITS} of those up.`,
      ...(used.has("unchecked") ? ["An unchecked rate’s interval leaves out the model’s own mistakes."] : []),
    ],
  };
}

function describeCommonest({ snapshot }: CodingBatch, rates: Rate[], checked: number): string {
  const known = rates.flatMap(({ mean, ...rate }, code) => (mean === null ? [] : { ...rate, mean, code }));
  const [top] = sortedBy(known, ({ mean }) => -mean);
  if (!top)
    return snapshot.model
      ? "Too many of the model’s labels are missing for any rate."
      : "There is no rate until people have coded a sample.";
  const opening = top.isChecked
    ? snapshot.model
      ? "Corrected by people’s labels"
      : "By people’s labels"
    : "By a model’s unchecked labels";
  const codes =
    known.length < rates.length ? `no code that has a rate (${known.length} of ${rates.length})` : "no code";
  if (top.mean === 0) {
    const read = top.isChecked ? `the ${pluralise(checked, "turn")} that they checked` : pluralise(top.turns, "turn");
    return `${opening}, ${codes} was found in ${read}.`;
  }
  const interval = top.interval ? ` (95% interval ${top.interval.map(formatPercent).join(" to ")})` : "";
  return `${opening}, ${codes} was commoner than “${itemAt(snapshot.codebook.codes, top.code).name}”, in ${formatPercent(top.mean)}% of ${pluralise(top.turns, "turn")}${interval}.`;
}

function describeMissing(all: LabelledTurn[]): string {
  const labels = all.flatMap(({ judged }) => judged);
  const missing = labels.filter((label) => label === null).length;
  return missing === 0
    ? ""
    : `${formatCount(missing)} of its ${pluralise(labels.length, "label")} ${missing === 1 ? "is" : "are"} missing, for an unusable reply or a quotation that is not in the turn. An unchecked rate leaves those out, and is not shown if they are over a tenth.`;
}

export function ratesView(batch: CodingBatch): View {
  const all = listLabelledTurns(batch);
  const areDone = batch.snapshot.codebook.codes.map((_, code) => isSampleDone(all, code));
  const estimate = (turns: LabelledTurn[]): Rate[] => areDone.map((isDone, code) => estimateRate(turns, code, isDone));
  const overall = estimate(all);
  const figures = GROUPINGS.filter((key) => distinct(all.map((turn) => turn[key])).length > 1).map((key) => {
    const groups = [
      ...groupBy(key === "round" ? sortedBy(all, ({ round }) => round) : all, (turn) => String(turn[key])),
    ].map(([name, turns]) => ({
      title: key === "round" ? `Round ${name}` : capitalise(name),
      filters: { [key]: name },
      rates: estimate(turns),
    }));
    return drawRates(batch, `by-${key}`, `Each code by ${key}`, groups);
  });
  const whole = drawRates(batch, "rates", "How often each code is present", [
    { title: "All turns", filters: {}, rates: overall },
  ]);
  const unchecked = areDone.includes(false)
    ? "A code is corrected once every turn of the sample has a label by people, with no tie left."
    : `A rate is corrected once people have coded ${FEWEST_CHECKED} of its turns in a random sample.`;
  return {
    finding: describeCommonest(batch, overall, all.filter(({ checked }) => checked).length),
    remarks: [
      [describeJudge(batch.snapshot), describeMissing(all), unchecked, describeAgents(batch.snapshot)]
        .filter(Boolean)
        .join(" "),
    ],
    blocks: [whole, ...figures].filter(({ series }) => series.length > 0),
  };
}
