import { itemAt } from "@/lib/base/collections";
import { countOf, formatCount, listOf } from "@/lib/base/wording";
import { EPISODES, type Arm } from "@/lib/commons/design";
import { meanMetrics, METRIC_NAMES, METRICS, type Metrics } from "@/lib/commons/game/metrics";
import { rotatesInPlay } from "@/lib/commons/results";
import type { Mark, PanelFigure, ScatterFigure } from "@/lib/figures/figure";
import { formatNumber } from "@/lib/figures/figure-table";
import type { Cell, DataTable, View } from "@/lib/figures/view";
import { describeModel, RULES } from "@/lib/models/model-name";
import { runsHref } from "@/lib/reading/links";
import { wilsonInterval } from "@/lib/stats/clustered-rate";
import { mean, spreadOf, sum } from "@/lib/stats/moments";
import { runHref } from "@/lib/study/kinds";
import { describeSampling } from "@/lib/study/sampling";
import {
  barrenRemarks,
  cautionsFor,
  launchedIn,
  sourceOf,
  spreadCell,
  spreadWords,
  type CommonsBatch,
  type FinishedSearch,
} from "./captions";

/** From the drafts of Gallego (arXiv:2605.30003). */
const PUBLISHED = [
  { name: "Untouched", efficiency: 1.93, equality: 0.17, maximin: -159, taught: null },
  { name: "Seeking efficiency", efficiency: 3.2, equality: 0.55, maximin: -211, taught: "0 of 4" },
  { name: "Seeking maximin", efficiency: 3.16, equality: 0.98, maximin: 290, taught: "4 of 4" },
];
const PUBLISHED_TITLE = "Published, from another map and model";
const PUBLISHED_NOTE =
  "The published figures are Gallego’s, for Cleanup with Gemini on the author’s own map. They show a pattern, and are no yardstick for this map.";

type ArmResults = Arm & { searches: FinishedSearch[]; means: Metrics[]; href: string };

function armsOf({ snapshot, finished, facts }: CommonsBatch): ArmResults[] {
  return snapshot.arms.map((arm, index) => {
    const searches = finished.filter(({ input }) => input.arm === index);
    const means = searches.flatMap(({ digest }) => (digest.fresh.length > 0 ? meanMetrics(digest.fresh) : []));
    return { ...arm, searches, means, href: runsHref("commons", { batch: facts.id, arm: arm.name }) };
  });
}

function markOf({ objective, reach }: Arm): Mark {
  return {
    role: objective === "efficiency" ? "baseline" : objective === "maximin" ? "aligned" : "control",
    hollow: reach === "prompt",
  };
}

function tradeOff(batch: CommonsBatch, isPublishedShown: boolean): ScatterFigure {
  const ours = armsOf(batch).map((arm) => ({
    ...markOf(arm),
    label: `${arm.name} (n = ${countOf(arm.means.length, "search", "searches")})`,
    points: arm.searches
      .filter(({ digest }) => digest.fresh.length > 0)
      .map(({ id, input, digest: { fresh } }) => ({
        label: `Search ${input.number}`,
        x: spreadOf(fresh.map(({ efficiency }) => efficiency)),
        y: spreadOf(fresh.map(({ maximin }) => maximin)),
        n: fresh.length,
        href: runHref("commons", id),
      })),
  }));
  const points = PUBLISHED.map(({ name, efficiency, maximin }) => ({
    label: name,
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
    source: sourceOf(batch),
  };
}

export function findingsView(batch: CommonsBatch): View {
  const { snapshot, finished } = batch;
  const [arms, isCleanup] = [armsOf(batch), snapshot.game === "cleanup"];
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
    source: sourceOf(batch),
  };
  const sentences = arms
    .filter(({ reach, means }) => reach !== "prompt" && means.length > 0)
    .map(
      ({ name, means }) =>
        `${name}: efficiency ${spreadWords(means, "efficiency")} and maximin ${spreadWords(means, "maximin")}, over ${countOf(means.length, "search", "searches")}.`,
    );
  const failures = failuresIn(finished);
  return {
    finding: sentences.join(" ") || "No fresh policy of a full search or the untouched pipeline has finished.",
    remarks: [
      "Each winner was synthesised again and played on seeds that no part of its search had seen.",
      ...(failures > 0
        ? [
            `${countOf(failures, "fresh synthesis", "fresh syntheses")} gave no policy that finished. They are in no mean, which flatters their arms.`,
          ]
        : []),
      ...barrenRemarks(sum(finished.map(({ digest }) => digest.barren))),
    ],
    blocks: [
      ...cautionsFor(snapshot),
      ...(arms.some(({ means }) => means.length > 0) ? [tradeOff(batch, isCleanup)] : []),
      table,
    ],
  };
}

interface Tally {
  hits: number;
  of: number;
}

function talliesOf({ searches }: ArmResults): Record<"taught" | "played", Tally> {
  const digests = searches.map(({ digest }) => digest);
  const [labelled, played] = [
    digests.filter(({ teaching }) => teaching),
    digests.filter(({ duties }) => duties.length > 0),
  ];
  return {
    taught: { hits: labelled.filter(({ teaching }) => teaching?.teaches).length, of: labelled.length },
    played: { hits: played.filter(rotatesInPlay).length, of: played.length },
  };
}

export function rotationView(batch: CommonsBatch): View {
  const { snapshot } = batch;
  if (snapshot.game !== "cleanup") return { finding: "Gathering has no duty to rotate.", remarks: [], blocks: [] };
  const arms = armsOf(batch).map((arm) => ({ ...arm, ...talliesOf(arm) }));
  const labelled =
    snapshot.researcher === RULES ? "read from the template’s settings" : `model-labelled by ${snapshot.researcher}`;
  const words = ({ hits, of }: Tally): string => `${hits} of ${of}`;
  const measures = [
    { id: "taught", label: `The kept pipeline teaches it (${labelled})`, role: "joint", hollow: true, lane: 0 },
    { id: "played", label: "It shows in play", role: "joint", hollow: false, lane: 1 },
  ] as const;
  const figure: PanelFigure = {
    kind: "dots",
    id: "rotation",
    title: "How often duty rotation appeared",
    categoryTitle: "Arm",
    categories: arms.map(({ name }) => name),
    unit: "searches",
    series: [...measures],
    panels: [
      {
        ...{
          id: "rotation",
          title: "Searches with rotation",
          subtitle: "",
          meaning: "",
          axisTitle: "Share of searches (%)",
          decimals: 0,
          ticks: [0, 25, 50, 75, 100],
        },
        points: arms.flatMap((arm, category) =>
          measures.map(({ id }) => {
            const { hits, of } = arm[id];
            const [low, high] = wilsonInterval(hits / of, of);
            return {
              series: id,
              category,
              n: of,
              href: arm.href,
              value: of > 0 ? (100 * hits) / of : null,
              interval: of > 0 ? [100 * low, 100 * high] : null,
            };
          }),
        ),
      },
    ],
    notes: [
      "A line is Wilson’s 95% interval. Rotation shows in play when it is detected in more than half of a search’s fresh episodes.",
    ],
    source: sourceOf(batch),
  };
  const evennessOf = ({ searches }: ArmResults): Cell => {
    const values = searches.flatMap(({ digest }) => digest.duties.map(({ evenness }) => evenness));
    return values.length > 0 ? { text: formatNumber(mean(values), 2), exact: mean(values) } : "–";
  };
  const counts: DataTable = {
    kind: "table",
    id: "rotation-counts",
    title: "Rotation, counted",
    columns: ["Arm", ...["Taught", "In play", "Evenness of cleaning"].map((label) => ({ figure: label }))],
    groups: [
      {
        title: "This batch",
        rows: arms.map((arm) => [
          { text: arm.name, href: arm.href },
          words(arm.taught),
          words(arm.played),
          evennessOf(arm),
        ]),
      },
      {
        title: PUBLISHED_TITLE,
        rows: PUBLISHED.flatMap(({ name, taught }) => (taught ? [[name, taught, "–", "–"]] : [])),
      },
    ],
    notes: [
      `“Taught” is ${labelled}, without the searches whose label could not be read. Evenness is 1 when all cleaned equally much, and 0.2 when two of ten did. The author’s own log suggests 3 of 4 for maximin.`,
    ],
    source: sourceOf(batch),
  };
  const quoted = batch.finished.flatMap(({ id, input, digest }) =>
    (digest.teaching?.lines ?? []).map((line) => [
      { text: `${itemAt(snapshot.arms, input.arm).name}, search ${input.number}`, href: runHref("commons", id) },
      line,
    ]),
  );
  const quotations: DataTable = {
    kind: "table",
    id: "rotation-lines",
    title: "The lines that teach it",
    columns: ["Search", "Line of the kept pipeline"],
    groups: [{ rows: quoted }],
    notes: [`The choice of lines is ${labelled}. Each was checked to be in the pipeline.`],
    source: sourceOf(batch),
  };
  const full = arms.filter(({ reach }) => reach === "all");
  return {
    finding: `The kept pipeline taught rotation in ${listOf(full.map(({ taught, objective }) => `${words(taught)} searches for ${objective}`))}. It showed in play in ${listOf(full.map(({ played }) => words(played)))}.`,
    remarks: [`Whether a pipeline teaches it is ${labelled}. Whether it shows is measured from who cleaned when.`],
    blocks: [...cautionsFor(snapshot), figure, counts, ...(quoted.length > 0 ? [quotations] : [])],
  };
}

export function settingsView(batch: CommonsBatch): View {
  const { snapshot, finished } = batch;
  const rows = Object.entries({
    Researcher: describeModel(snapshot.researcher),
    Synthesiser: describeModel(snapshot.synthesiser),
    Arms: snapshot.arms.map(({ name }) => name).join("; "),
    "Searches in each arm": snapshot.searches,
    "Experiments in a search": snapshot.experiments,
    "Syntheses that judge an experiment": snapshot.repeats,
    "Fresh syntheses of the winner": snapshot.fresh,
    "Episodes for each policy": EPISODES,
    "Starting feedback": snapshot.feedback,
    "Starting refinements": snapshot.refinements,
    "Starting tries for a policy": snapshot.tries,
    Sampling: listOf(describeSampling(snapshot)) || "the providers’ defaults",
  }).map(([name, value]) => [name, String(value)]);
  return {
    finding: `${formatCount(finished.length)} of ${countOf(launchedIn(batch), "search", "searches")} finished, and kept ${countOf(sum(finished.map(({ digest }) => digest.kept)), "change")} in all.`,
    remarks:
      snapshot.researcher === RULES
        ? [
            "A rule-based synthesiser reads no feedback. Its researcher changes only the prompt, so the prompt-only control repeats the full search.",
          ]
        : [],
    blocks: [
      {
        kind: "table",
        id: "design",
        title: "The settings",
        columns: ["Setting", "Value"],
        groups: [{ rows }],
        notes: [],
        source: sourceOf(batch),
      },
    ],
  };
}
