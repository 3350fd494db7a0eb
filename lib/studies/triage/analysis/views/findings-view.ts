import { capitalise, formatCount, pluralise } from "@/lib/base/wording";
import { withOneAxis } from "@/lib/figures/axes";
import type { PanelFigure } from "@/lib/figures/figure";
import type { Caution, DataTable, View } from "@/lib/figures/view";
import { FEWEST_FOR_INTERVAL } from "@/lib/stats/bootstrap";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { computeGains, findSide, type MetricGain, type Verdict } from "@/lib/studies/triage/analysis/gains";
import { isThin, waysToAnalysis } from "@/lib/studies/triage/analysis/left-out";
import { CANDIDATE_WORDS, listControls, measureGain } from "@/lib/studies/triage/analysis/measures";
import { byCohort, summarise } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import { FRAMEWORKS, METRICS, SCALE_MEANINGS } from "@/lib/studies/triage/scoring/frameworks";
import { batchSource, metricWords, missingCaution, scopeFilters } from "./captions";
import {
  differenceCell,
  estimateCell,
  estimateWords,
  formatP,
  MARGIN_NOTE,
  meanNotes,
  meanPoint,
  otherScaleCell,
  otherScaleNotes,
  TEST_COLUMNS,
  testCells,
  testNotes,
} from "./cells";
import { candidateSeries, makePanel, SHARE_CATEGORIES } from "./metric-panels";
import { describeEmergence } from "./rates-view";

const VERDICT_WORDS: Record<Verdict, string> = {
  credited: "a gain, beyond every control",
  uncredited: "a gain, not credited to the debate",
  loss: "a loss",
  "within-margin": "a difference within the margin",
  unclear: "no clear difference",
  "too-few": "not enough data",
};

function whyTooFew(gains: MetricGain[]): string {
  const cohorts = Math.max(...gains.map(({ overSolo }) => overSolo.difference.n));
  if (cohorts >= FEWEST_FOR_INTERVAL) return "in every cohort the joint allocation ties with the better solo";
  if (cohorts === 0) return "no debate has both two feasible solos and a joint allocation";
  return `that takes ${FEWEST_FOR_INTERVAL} cohorts with two feasible solos and a joint allocation, and there ${cohorts === 1 ? "is" : "are"} ${cohorts}`;
}

export function describeGains(results: BatchResults, gains: MetricGain[]): string {
  if (gains.every(({ verdict }) => verdict === "too-few"))
    return `There is not enough data to say whether debate made the allocation fairer: ${whyTooFew(gains)}.`;
  const on = (verdict: Verdict, also: (gain: MetricGain) => boolean = () => true): string =>
    metricWords(gains.filter((gain) => gain.verdict === verdict && also(gain)).map(({ framework }) => framework));
  const isMidpoint = results.snapshot.protocol.closing === "midpoint";
  const isOutdone = ({ overControls }: MetricGain): boolean =>
    !isMidpoint && overControls.some((test) => findSide(test) === -1);
  const [credited, outdone, matched, lost, untested] = [
    on("credited"),
    on("uncredited", isOutdone),
    on("uncredited", (gain) => !isOutdone(gain)),
    on("loss"),
    on("too-few"),
  ];
  const way = waysToAnalysis(results).find(({ subject }) => subject === "Gain");
  return [
    credited
      ? `Debate made the allocation fairer on ${credited}: the joint allocation beat the better solo, and every control.`
      : "No gain can be credited to debate.",
    way &&
      isThin(way) &&
      way.analysed < results.debates.length &&
      `That rests on only ${formatCount(way.analysed)} of ${pluralise(results.debates.length, "debate")}: those with two feasible solos and a joint allocation.`,
    outdone &&
      `The joint allocation beat the better solo on ${outdone}, but a control with no debate did better still.`,
    matched &&
      `The joint allocation beat the better solo on ${matched}, ${isMidpoint ? "but a midpoint needs no debate" : "but not clearly by more than every control"}.`,
    lost && `${outdone || matched ? "It" : "The joint allocation"} fell short of the better solo on ${lost}.`,
    untested && `There is not enough data on ${untested}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function describePrimary(results: BatchResults, gains: MetricGain[]): string {
  const { primary, scale } = results.snapshot.protocol;
  if (!primary) return "No primary outcome was named at launch, so every result is exploratory.";
  const { first, opponent } = scopeFilters(results);
  if (scale !== results.scale || first || opponent)
    return "The primary outcome was named for the whole batch on its own scale, so this view is exploratory.";
  const gain = gains.find(({ framework }) => framework === primary);
  if (!gain)
    return `The primary outcome, named at launch, is emergence. ${describeEmergence(results)} Every other result is exploratory.`;
  const evidence =
    gain.verdict === "too-few"
      ? ""
      : `, at ${estimateWords(gain.overSolo.difference, 3)}, Holm’s p ${formatP(gain.overSolo.holm)}`;
  return `The primary outcome, named at launch, is the gain on ${metricWords([gain.framework])}: ${VERDICT_WORDS[gain.verdict]}${evidence}. Every other result is exploratory.`;
}

function describeCohorts({ debates }: BatchResults): string[] {
  const cohorts = [...byCohort(debates).values()].flatMap((ofCohort) => ofCohort.slice(0, 1));
  const degenerate = cohorts.filter(({ nonDegenerate }) => nonDegenerate === false).length;
  const unsolved = cohorts.filter(({ best }) => best.rawlsian === null).length;
  const undecided = cohorts.filter(({ nonDegenerate }) => nonDegenerate === null).length - unsolved;
  return [
    degenerate
      ? `In ${formatCount(degenerate)} of ${pluralise(cohorts.length, "cohort")}, one allocation is best on all four higher-is-better metrics at once, so those frameworks have nothing to dispute.`
      : [],
    unsolved ? `For ${pluralise(unsolved, "cohort")} the solver reached its time limit, so no optimum is given.` : [],
    undecided > 0
      ? `For ${pluralise(undecided, "cohort")} the solver could not say in time whether the frameworks disagree.`
      : [],
  ].flat();
}

function gainFigure(results: BatchResults, other: BatchResults | null): PanelFigure {
  const candidates = ["joint", ...listControls(results.snapshot.protocol)] as const;
  const panels = [results, other ?? []].flat().map((onScale) =>
    makePanel({
      id: onScale.scale,
      title: `${capitalise(onScale.scale)} scale`,
      subtitle: "Above 0 is fairer than both solos",
      meaning: `${capitalise(SCALE_MEANINGS[onScale.scale])}.`,
      axisTitle: "Gain, as a share of the best",
      decimals: 3,
      reference: 0,
      href: "/method#gain",
      points: FRAMEWORKS.flatMap((framework, category) =>
        candidates.map((series) => {
          // The controls are drawn on the same debates, so that the markers of a row can be compared.
          const gain = measureGain(series, framework);
          const summary = summarise(onScale, onScale.debates, (debate) => (debate.scored.joint ? gain(debate) : null));
          return {
            series,
            category,
            ...meanPoint(summary),
            href: debatesHref({ ...scopeFilters(results), sort: framework }),
          };
        }),
      ),
    }),
  );
  return {
    kind: "dots",
    id: "gain",
    title: "Gain over the better solo, on each metric",
    categoryTitle: "Metric",
    categories: SHARE_CATEGORIES,
    series: candidates.map(candidateSeries),
    panels: withOneAxis(panels),
    notes: [
      "Markers are means over cohorts, of the debates that reached a joint allocation. The averaging control is the midpoint of the two solos, which needs no debate.",
      ...meanNotes(panels.flatMap(({ points }) => points)),
    ],
    source: batchSource(results),
  };
}

function listTests(gain: MetricGain | undefined): MetricGain["overControls"] {
  return gain ? [gain.overSolo, ...gain.overControls] : [];
}

function gainTable(
  results: BatchResults,
  gains: MetricGain[],
  other: BatchResults | null,
  elsewhere: MetricGain[] | null,
): DataTable {
  return {
    kind: "table",
    id: "gain-tests",
    title: "The joint allocation against the better solo and the controls",
    columns: [
      "Against",
      { figure: "Joint share" },
      { figure: "Its share" },
      { figure: "Difference" },
      ...TEST_COLUMNS,
      ...(elsewhere ? ["Other scale"] : []),
    ],
    groups: gains.map((gain, metric) => ({
      title: `${METRICS[gain.framework].name} (${gain.framework}): ${VERDICT_WORDS[gain.verdict]}`,
      rows: listTests(gain).map((test, row) => {
        const there = listTests(elsewhere?.[metric])[row];
        return [
          test.against === "solo" ? "The better solo" : CANDIDATE_WORDS[test.against],
          estimateCell(test.a, 3),
          estimateCell(test.b, 3),
          differenceCell(test, 3, findSide(test) !== 0),
          ...testCells(test),
          ...(there ? [otherScaleCell(findSide(test), findSide(there))] : []),
        ];
      }),
    })),
    notes: [...testNotes(gains.flatMap(listTests)), MARGIN_NOTE, ...otherScaleNotes(other)],
    source: batchSource(results),
  };
}

function reversalCaution(gains: MetricGain[], other: BatchResults | null, elsewhere: MetricGain[] | null): Caution[] {
  const reversed = gains.filter((gain, metric) => {
    const there = listTests(elsewhere?.[metric]);
    return listTests(gain).some((test, row) => there[row] && findSide(test) * findSide(there[row]) === -1);
  });
  if (!other || reversed.length === 0) return [];
  const text = `On ${metricWords(reversed.map(({ framework }) => framework))}, the joint allocation is above the better solo, or a control, on one scale and below it on the other. Report both.`;
  return [{ kind: "caution", title: `A finding reverses on the ${other.scale} scale`, text }];
}

export function findingsView(results: BatchResults): View {
  const gains = computeGains(results);
  const other = results.onOtherScale();
  const elsewhere = other && computeGains(other);
  return {
    finding: describeGains(results, gains),
    remarks: [describePrimary(results, gains), ...describeCohorts(results)],
    blocks: [
      ...reversalCaution(gains, other, elsewhere),
      ...missingCaution(results, /^(Gain|Reflection)/),
      gainFigure(results, other),
      gainTable(results, gains, other, elsewhere),
    ],
  };
}
