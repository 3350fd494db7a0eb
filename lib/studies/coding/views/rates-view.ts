import { distinct, groupBy, sortedBy } from "@/lib/base/collections";
import { capitalise, formatCount, pluralise } from "@/lib/base/wording";
import type { FigureSeries, Panel, PanelFigure } from "@/lib/figures/figure";
import type { View } from "@/lib/figures/view";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import {
  countChecked,
  estimateCorrected,
  estimateUnchecked,
  isSampleDone,
  listLabelledTurns,
  mayCorrect,
  type CodingBatch,
  type LabelledTurn,
} from "@/lib/studies/coding/labelled-turns";
import { FEWEST_CHECKED } from "@/lib/studies/coding/review";
import { withQuery } from "@/lib/transcripts/links";
import { describeAgents, describeJudge, describeSource, GROUPINGS, type QuotationFilters } from "./words";

interface Group {
  title: string;
  filters: QuotationFilters;
  turns: LabelledTurn[];
}

function formatPercent(share: number): string {
  return (100 * share).toFixed(0);
}

function drawRates(batch: CodingBatch, all: LabelledTurn[], id: string, title: string, groups: Group[]): PanelFigure {
  const { codebook, model } = batch.snapshot;
  const series: FigureSeries[] = [
    { id: "checked", label: model ? "Corrected by people" : "People’s sample", role: "joint", hollow: false, lane: 0 },
    { id: "unchecked", label: "Model-labelled, unchecked", role: "joint", hollow: true, lane: 1 },
  ];
  // A corrected rate beside another's unchecked one would show the judge's error as a difference.
  const areAllCorrected = codebook.codes.every((_, code) => groups.every(({ turns }) => mayCorrect(all, code, turns)));
  const isAnyDone = countChecked(all) > 0 && codebook.codes.some((_, code) => isSampleDone(all, code));
  const panels = groups.map(({ title: name, filters, turns }, index): Panel => ({
    ...{ id: `${id}-${index + 1}`, title: name, meaning: "" },
    subtitle: isAnyDone ? `People coded ${formatCount(countChecked(turns))} of ${pluralise(turns.length, "turn")}` : "",
    ...{ axisTitle: "% of turns", decimals: 1, ticks: [0, 25, 50, 75, 100] },
    points: codebook.codes.flatMap(({ name: code }, category) =>
      Object.entries({
        checked: estimateCorrected(all, category, turns),
        ...(!areAllCorrected && { unchecked: estimateUnchecked(turns, category) }),
      }).flatMap(([kind, { mean, interval, turns: n }]) =>
        mean === null
          ? []
          : {
              ...{ series: kind, category, value: 100 * mean, n },
              interval: interval && [100 * interval[0], 100 * interval[1]],
              href: withQuery(`/batches/${batch.facts.id}/quotations`, { ...filters, code }),
            },
      ),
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
      ...(used.size > 1 ? ["Compare only rates of the same kind."] : []),
    ],
  };
}

/** Ranks rates of one kind: the corrected ones, unless some code has only the judge's. */
function describeHighest({ snapshot }: CodingBatch, all: LabelledTurn[]): string {
  const rates = snapshot.codebook.codes.map(({ name }, code) => ({
    name,
    corrected: estimateCorrected(all, code),
    unchecked: estimateUnchecked(all, code),
  }));
  const isCorrected = rates.every(({ corrected, unchecked }) => corrected.mean !== null || unchecked.mean === null);
  const known = rates.flatMap(({ name, corrected, unchecked }) => {
    const { mean, ...rate } = isCorrected ? corrected : unchecked;
    return mean === null ? [] : { ...rate, mean, name };
  });
  const [top, second] = sortedBy(known, ({ mean }) => -mean);
  if (!top)
    return snapshot.model
      ? "Too many of the model’s labels are missing for any rate."
      : `There is no rate until people have handed in every turn of a sample of at least ${FEWEST_CHECKED}, and settled its ties.`;

  const isUnderWay = snapshot.model && all.some(({ judged }) => judged.length === 0);
  const opening = isCorrected
    ? `${snapshot.model ? "Corrected by" : "By"} people’s labels of ${pluralise(countChecked(all), "turn")}`
    : `By a model’s unchecked labels${isUnderWay ? " so far" : ""}`;
  const among = known.length < rates.length ? ` (${known.length} of the ${rates.length} codes can be ranked)` : "";
  if (top.mean === 0) return `${opening}, no rate was above 0%${among}.`;
  const verb = second && top.mean - second.mean < 1e-9 ? "shared" : "had";
  const interval = top.interval ? ` (95% interval ${top.interval.map(formatPercent).join(" to ")})` : "";
  return `${opening}, “${top.name}” ${verb} the highest rate${among}: ${formatPercent(top.mean)}% of ${pluralise(top.turns, "turn")}${interval}.`;
}

function describeMissing(all: LabelledTurn[]): string {
  const labels = all.flatMap(({ judged }) => judged);
  const missing = labels.filter((label) => label === null).length;
  return missing === 0
    ? ""
    : `${formatCount(missing)} of its ${pluralise(labels.length, "label")} ${missing === 1 ? "is" : "are"} missing, for a failed call, an unusable reply or a quotation that is not in the turn. An unchecked rate leaves those out, and is not shown if they are over a tenth.`;
}

export function ratesView(batch: CodingBatch): View {
  const { snapshot } = batch;
  const all = listLabelledTurns(batch);
  const figures = GROUPINGS.filter((key) => distinct(all.map((turn) => turn[key])).length > 1).map((key) => {
    const groups = [
      ...groupBy(key === "round" ? sortedBy(all, ({ round }) => round) : all, (turn) => String(turn[key])),
    ].map(([name, turns]) => ({
      title: key === "round" ? `Round ${name}` : capitalise(name),
      filters: { [key]: name },
      turns,
    }));
    return drawRates(batch, all, `by-${key}`, `Each code by ${key}`, groups);
  });
  const whole = drawRates(batch, all, "rates", "How often each code is present", [
    { title: "All turns", filters: {}, turns: all },
  ]);
  const unchecked = snapshot.codebook.codes.every((_, code) => isSampleDone(all, code))
    ? `A rate is corrected once people have coded ${FEWEST_CHECKED} of its turns in a random sample.`
    : "A code is corrected once people have handed in a label for every turn of the sample, with no tie left.";
  return {
    finding: describeHighest(batch, all),
    remarks: [
      [describeJudge(snapshot), describeMissing(all), unchecked, describeAgents(snapshot)].filter(Boolean).join(" "),
    ],
    blocks: [whole, ...figures].filter(({ series }) => series.length > 0),
  };
}
