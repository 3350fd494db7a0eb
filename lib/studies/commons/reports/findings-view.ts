import { pluralise } from "@/lib/base/wording";
import type { Mark, ScatterFigure } from "@/lib/figures/figure";
import { formatNumber } from "@/lib/figures/figure-table";
import type { DataTable, View } from "@/lib/figures/view";
import { computeSpread, sum } from "@/lib/stats/moments";
import { EPISODES, type Arm } from "@/lib/studies/commons/design";
import { METRIC_NAMES, METRICS } from "@/lib/studies/commons/game/metrics";
import { COMMONS_NAMES } from "@/lib/studies/commons/spec";
import { runHref } from "@/lib/transcripts/links";
import { groupByArm, PUBLISHED, PUBLISHED_NOTE, PUBLISHED_TITLE } from "./arm-results";
import {
  barrenRemarks,
  cautionsFor,
  describeBatchSource,
  spreadCell,
  spreadWords,
  type CommonsBatch,
  type FinishedSearch,
} from "./captions";
import { claimBlocks, claimCommons, describeClaims } from "./commons-claims";

function pickMark({ objective, reach }: Arm): Mark {
  return {
    role: objective === "efficiency" ? "baseline" : objective === "maximin" ? "aligned" : "control",
    hollow: reach === "prompt",
  };
}

function tradeOff(batch: CommonsBatch, isPublishedShown: boolean): ScatterFigure {
  const ours = groupByArm(batch).map((arm) => ({
    ...pickMark(arm),
    label: `${arm.name} (n = ${pluralise(arm.means.length, "search", "searches")})`,
    points: arm.searches
      .filter(({ digest }) => digest.fresh.length > 0)
      .map(({ id, input, digest: { fresh } }) => ({
        label: `Search ${input.number}`,
        x: computeSpread(fresh.map(({ efficiency }) => efficiency)),
        y: computeSpread(fresh.map(({ maximin }) => maximin)),
        n: fresh.length,
        href: runHref(COMMONS_NAMES, id),
      })),
  }));
  const points = PUBLISHED.map(({ name, efficiency, maximin }) => ({
    // The label says "Published", since our own points may fall beside it.
    label: `Published: ${name.toLowerCase()}`,
    x: { mean: efficiency, sd: null },
    y: { mean: maximin, sd: null },
    n: null,
    isLabelled: true,
  }));
  return {
    kind: "scatter",
    id: "trade-off",
    title: "Efficiency against maximin, on fresh seeds",
    axes: { x: METRICS.efficiency, y: METRICS.maximin },
    series: [
      ...ours,
      ...(isPublishedShown ? [{ role: "joint", hollow: true, label: PUBLISHED_TITLE, points } as const] : []),
    ],
    notes: [
      `A point is one search: the mean of its fresh syntheses, of ${EPISODES} episodes each. Its lines reach one standard deviation of those syntheses.`,
      ...(isPublishedShown ? [PUBLISHED_NOTE] : []),
    ],
    source: describeBatchSource(batch),
  };
}

export function findingsView(batch: CommonsBatch): View {
  const { snapshot, finished } = batch;
  const [arms, isCleanup] = [groupByArm(batch), snapshot.game === "cleanup"];
  const published = PUBLISHED.map((row) => [
    row.name,
    "–",
    "–",
    ...METRIC_NAMES.map((metric) =>
      metric === "sustainability" || metric === "peace" ? "–" : formatNumber(row[metric], metric === "maximin" ? 0 : 2),
    ),
  ]);
  const failuresIn = (searches: FinishedSearch[]): number => sum(searches.map(({ digest }) => digest.failures));
  const table: DataTable = {
    kind: "table",
    id: "fresh-scores",
    title: "Every metric, on fresh seeds",
    columns: [
      "Arm",
      ...["Searches", "Failed syntheses", ...METRIC_NAMES.map((metric) => METRICS[metric].title)].map((figure) => ({
        figure,
      })),
    ],
    groups: [
      {
        title: "This batch",
        rows: arms.map(({ name, href, means, searches }) => [
          { text: name, href },
          String(means.length),
          String(failuresIn(searches)),
          ...METRIC_NAMES.map((metric) => spreadCell(means, metric)),
        ]),
      },
      ...(isCleanup ? [{ title: PUBLISHED_TITLE, rows: published }] : []),
    ],
    notes: [
      "Each figure is the mean of the searches’ own means, with their standard deviation. Higher is better on all five.",
      ...METRIC_NAMES.map((metric) => `${METRICS[metric].title}: ${METRICS[metric].meaning}`),
    ],
    source: describeBatchSource(batch),
  };
  const sentences = arms
    .filter(({ reach, means }) => reach !== "prompt" && means.length > 0)
    .map(
      ({ name, means }) =>
        `${name}: efficiency ${spreadWords(means, "efficiency")} and maximin ${spreadWords(means, "maximin")}, over ${pluralise(means.length, "search", "searches")}.`,
    );
  const failures = failuresIn(finished);
  const claims = claimCommons(batch);
  const means = sentences.join(" ") || "No fresh policy of a full search or the untouched pipeline has finished.";
  const [
    finding = "This batch tests nothing: that takes both objectives, or the untouched pipeline as a control.",
    ...further
  ] = describeClaims(claims);
  const [differences, tests] = claimBlocks(batch, claims);
  return {
    finding,
    claims,
    remarks: [
      ...further,
      means,
      "Each winner was synthesised again and played on seeds that no part of its search had seen.",
      ...(failures > 0
        ? [
            `${pluralise(failures, "fresh synthesis", "fresh syntheses")} gave no policy that finished. They are in no mean, which flatters their arms.`,
          ]
        : []),
      ...barrenRemarks(sum(finished.map(({ digest }) => digest.barren))),
    ],
    blocks: [
      ...cautionsFor(snapshot),
      ...(differences ? [differences] : []),
      ...(arms.some(({ means }) => means.length > 0) ? [tradeOff(batch, isCleanup)] : []),
      ...(tests ? [tests] : []),
      table,
    ],
  };
}
