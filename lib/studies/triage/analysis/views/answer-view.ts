import { itemAt, sortedBy } from "@/lib/base/collections";
import { makePanel, withOneAxis } from "@/lib/figures/axes";
import { claimPoint } from "@/lib/figures/claim-words";
import type { FigurePoint, FigureSeries, PanelFigure } from "@/lib/figures/figure";
import { formatSigned } from "@/lib/figures/figure-table";
import type { DataTable, View } from "@/lib/figures/view";
import type { Claim, ClaimResult } from "@/lib/stats/claim";
import { mean } from "@/lib/stats/moments";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import { claimComparators } from "@/lib/studies/triage/analysis/claims/comparators";
import { claimAgainstSolos, claimDebateEffect, findLeadScore } from "@/lib/studies/triage/analysis/claims/fairness";
import {
  difference,
  measureAgreement,
  scoreAt,
  scoreResult,
  SCORES,
  type Measure,
  type Score,
} from "@/lib/studies/triage/analysis/measures";
import { poolPairings } from "@/lib/studies/triage/analysis/pairings";
import { METRIC_RANGES, rateOfDebates } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import { OUTCOME_WORDS } from "@/lib/studies/triage/protocol/debate";
import { isCommittee, listSeats, nameLineUp } from "@/lib/studies/triage/protocol/seats";
import { listProfileNames } from "@/lib/studies/triage/protocol/snapshot";
import { nameComparator } from "@/lib/studies/triage/scoring/comparators";
import { pairingLabels, STAND_IN_NOTE, traceCourse } from "./batch-figures";
import { batchSource, pairingFilters, scopeFilters } from "./captions";
import { inPercent, meanNotes, meanPoint, WILSON } from "./cells";
import { comparatorPoints, comparatorSeries, describeComparators, nameRule } from "./comparator-view";
import {
  cautionAgreedOnly,
  cautionMissing,
  cautionUndefinedGini,
  cautionUnfinished,
  describeAgainstSolos,
  describeAgreement,
  describeCohortsNeeded,
  describeEffect,
  describeEmergence,
  describeOtherScores,
  describePrimary,
  describeVoteControl,
  NO_CONTROL,
} from "./headline";
import { CONTROL_SERIES, JOINT_SERIES, LAST_LANE, metricPanels, stageLabels } from "./metric-panels";
import { nameSeat, POINTS, SCORE_CATEGORIES, SCORE_LABELS, SCORE_MEANING } from "./words";

function courseFigure(results: BatchResults): PanelFigure {
  const { series, plot } = traceCourse(results, results.debates);
  const panels = metricPanels((framework) => [
    ...plot((place) => (debate) => debate.scored[place]?.metrics[framework] ?? null, METRIC_RANGES[framework]),
    ...comparatorPoints(results, framework),
  ]);
  return {
    kind: "lines",
    id: "metrics",
    title: "The six metrics, from solo through the rounds to the joint allocation",
    categoryTitle: "Round",
    categories: stageLabels(results.snapshot.protocol.rounds),
    series: [...series, ...comparatorSeries(results)],
    panels,
    notes: [
      ...meanNotes(panels.flatMap(({ points }) => points)),
      ...(results.debates.every(({ scored }) => scored.joint) ? [] : [STAND_IN_NOTE]),
    ],
    source: batchSource(results),
  };
}

interface Forest extends Pick<PanelFigure, "id" | "title" | "summary" | "series"> {
  panels: { title: string; findClaim(score: Score, series: FigureSeries): ClaimResult | undefined }[];
}

/** A row for each score, and a panel for each thing that it is compared with. */
export function forestFigure({ panels, ...frame }: Forest, source: string, href?: string): PanelFigure {
  const drawn = panels.map(({ title, findClaim }, index) =>
    makePanel({
      ...{ id: `${frame.id}-${index + 1}`, title, subtitle: "Above 0 is fairer", meaning: "", href: "/method#claims" },
      ...{ axisTitle: "Difference, in points of the best possible", decimals: 1, reference: 0 },
      points: SCORES.flatMap((score, category) =>
        frame.series.flatMap((series): FigurePoint | [] => {
          const claim = findClaim(score, series);
          return claim ? { series: series.id, category, href, ...claimPoint(claim, POINTS) } : [];
        }),
      ),
    }),
  );
  return {
    ...{ kind: "dots", ...frame, categoryTitle: "Score", categories: SCORE_CATEGORIES, unit: "cohorts", source },
    panels: withOneAxis(drawn),
    notes: meanNotes(drawn.flatMap(({ points }) => points)),
  };
}

function agreementFigure(results: BatchResults, summary: string): PanelFigure {
  const pairings = poolPairings(results);
  const series = [
    { ...JOINT_SERIES, label: "With debate" },
    ...(results.snapshot.protocol.noDebate ? [{ ...CONTROL_SERIES, label: "Without debate" }] : []),
  ];
  const points = pairings.flatMap((pairing, category) =>
    series.map(({ id }) => ({
      ...{ series: id, category },
      ...meanPoint(inPercent(rateOfDebates(pairing.debates, measureAgreement(id === "joint" ? id : "control")))),
      href: debatesHref({ ...pairingFilters(results, pairing), having: id === "joint" ? id : undefined }),
    })),
  );
  return {
    ...{ kind: "dots", id: "agreement", title: "Agreement", summary: [summary], series },
    ...{ categoryTitle: isCommittee(results) ? "Committee" : "Opponent", categories: pairingLabels(pairings) },
    panels: [
      {
        ...{ id: "agreement", title: "Reached a joint allocation", subtitle: "", meaning: "", points },
        ...{ axisTitle: "% of debates", decimals: 0, ticks: [0, 25, 50, 75, 100] },
      },
    ],
    notes: meanNotes(points, WILSON),
    source: batchSource(results),
  };
}

interface Example {
  kind: string;
  debate: ScoredDebate;
  gain: number;
}

/** The typical debate is the one nearest the mean. */
function pickExamples(results: BatchResults): Example[] {
  const score = findLeadScore(results);
  const meanOfSolos: Measure = (debate) => {
    const solos = listSeats(results).flatMap((seat) => scoreAt(`${seat}/0`, score)(debate) ?? []);
    return solos.length > 0 ? mean(solos) : null;
  };
  const other = results.snapshot.protocol.noDebate ? scoreResult("control", score) : meanOfSolos;
  const measure = difference(scoreResult("joint", score), other);
  const gains = results.debates.flatMap((debate) => {
    const gain = measure(debate);
    return gain === null ? [] : { debate, gain };
  });
  if (gains.length === 0) return [];
  const centre = mean(gains.map(({ gain }) => gain));
  const ranks = { Typical: (gain: number) => Math.abs(gain - centre), Best: (gain: number) => -gain, Worst: Number };
  const picked = Object.entries(ranks).map(([kind, rank]) => ({
    kind,
    ...itemAt(
      sortedBy(gains, ({ gain }) => rank(gain)),
      0,
    ),
  }));
  return picked.filter(({ debate }, index) => picked.findIndex((one) => one.debate === debate) === index);
}

function examplesTable(results: BatchResults, examples: Example[]): DataTable {
  const { snapshot } = results;
  const against = snapshot.protocol.noDebate ? "the control" : "the solos’ mean";
  return {
    kind: "table",
    id: "worth-reading",
    title: "Debates worth reading",
    columns: ["Debate", "Agents", "Ending", { figure: `${SCORE_LABELS[findLeadScore(results)]}, against ${against}` }],
    groups: [
      {
        rows: examples.map(({ kind, debate: { id, input, outcome }, gain }) => [
          { text: kind, href: `/debates/${id}` },
          nameLineUp(listProfileNames(snapshot, input)),
          OUTCOME_WORDS[outcome].label,
          { text: formatSigned(gain * 100, 1), exact: gain * 100 },
        ]),
      },
    ],
    notes: [],
    source: batchSource(results),
  };
}

export function answerView(results: BatchResults): View {
  const [effects, solos, score] = [claimDebateEffect(results), claimAgainstSolos(results), findLeadScore(results)];
  const findEffect = (outcome: string): Claim | undefined => effects.find((claim) => claim.outcome === outcome);
  const lead = itemAt(effects, SCORES.indexOf(score));
  const hasControl = lead.verdict !== "not-tested";
  const againstSolos = describeAgainstSolos(
    results,
    solos.filter(({ outcome }) => outcome === score),
  );
  const [source, href] = [batchSource(results), debatesHref(scopeFilters(results))];
  const examples = pickExamples(results);
  const everyDebate = { ...JOINT_SERIES, label: "Every debate" };
  const agreedOnly = { ...JOINT_SERIES, id: "agreed", label: "Agreed debates alone", hollow: true, lane: LAST_LANE };

  const effectForest: Forest = {
    id: "debate-effect",
    title: "The effect of debate on each score",
    series:
      new Set(results.debates.map(({ scored }) => "joint" in scored)).size > 1
        ? [everyDebate, agreedOnly]
        : [everyDebate],
    panels: [
      {
        title: "With debate, minus without",
        findClaim: (outcome, series) => (series === agreedOnly ? findEffect(outcome)?.agreedOnly : findEffect(outcome)),
      },
    ],
  };
  const soloForest: Forest = {
    id: "against-solos",
    title: "The result against each agent alone",
    summary: hasControl ? [againstSolos, describeEmergence([...effects, ...solos])].filter(Boolean) : undefined,
    series: [everyDebate],
    panels: listSeats(results).map((seat) => ({
      title: `The result, minus ${nameSeat(results, seat)} alone`,
      findClaim: (outcome) => solos.find((claim) => claim.outcome === outcome && claim.seat === seat),
    })),
  };
  const compared = claimComparators(results);
  const comparatorForest: Forest = {
    id: "comparators",
    title: "The result against triage rules with no agent",
    summary: [describeComparators(results, compared)],
    series: [everyDebate],
    panels: results.comparators.map(nameComparator).map((against) => ({
      title: `The result, minus ${nameRule(results, { against })}`,
      findClaim: (outcome) => compared.find((claim) => claim.outcome === outcome && claim.against === against),
    })),
  };
  return {
    finding: hasControl ? describeEffect(lead, effects) : againstSolos,
    remarks: [
      [
        describeCohortsNeeded(lead),
        hasControl ? describeOtherScores(lead, effects) : NO_CONTROL,
        describeVoteControl([results]),
        describePrimary(results),
        SCORE_MEANING,
      ]
        .filter(Boolean)
        .join(" "),
    ],
    example: examples[0] && { text: "Read a typical debate", href: `/debates/${examples[0].debate.id}` },
    blocks: [
      ...cautionUnfinished(results),
      courseFigure(results),
      ...cautionMissing(results, [...effects, ...solos]),
      ...cautionAgreedOnly(lead),
      ...cautionUndefinedGini(results),
      ...(hasControl ? [forestFigure(effectForest, source, href)] : []),
      forestFigure(soloForest, source, href),
      ...(compared.length > 0 ? [forestFigure(comparatorForest, source, href)] : []),
      agreementFigure(results, describeAgreement(results, findEffect("agreement"))),
      ...(examples.length > 0 ? [examplesTable(results, examples)] : []),
    ],
    claims: [...effects, ...solos, ...compared],
  };
}
