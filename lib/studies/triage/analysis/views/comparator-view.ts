import { capitalise } from "@/lib/base/wording";
import { describeEstimate, describeSize, explainDoubt } from "@/lib/figures/claim-words";
import type { FigurePoint, FigureSeries } from "@/lib/figures/figure";
import { LINE_DASHES } from "@/lib/figures/roles";
import { findDirection, lacksTooMuch, type Claim } from "@/lib/stats/claim";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { compareOn } from "@/lib/studies/triage/analysis/claims/comparators";
import { findLeadScore } from "@/lib/studies/triage/analysis/claims/fairness";
import { METRIC_RANGES, summarise } from "@/lib/studies/triage/analysis/summaries";
import { describeComparator, nameComparator } from "@/lib/studies/triage/scoring/comparators";
import type { Framework } from "@/lib/studies/triage/scoring/frameworks";
import { meanPoint } from "./cells";
import { JOINT_SERIES } from "./metric-panels";
import { nameScores, POINTS } from "./words";

/** The comparator that a claim is against, for use inside a sentence. */
export function nameRule({ comparators }: BatchResults, { against }: Pick<Claim, "against">): string {
  const comparator = comparators.find((one) => nameComparator(one) === against);
  return comparator ? describeComparator(comparator) : "";
}

export function comparatorSeries({ comparators }: BatchResults): FigureSeries[] {
  return comparators.map((comparator, index) => ({
    ...{ id: `comparator-${index + 1}`, label: capitalise(describeComparator(comparator).replace(/^a /, "")) },
    ...{ role: "control", hollow: true, lane: JOINT_SERIES.lane, referenceDash: LINE_DASHES[index] },
  }));
}

/** Each comparator's mean on one metric, which stands with the joint allocation. */
export function comparatorPoints(results: BatchResults, framework: Framework): FigurePoint[] {
  return results.comparators.map((comparator, index) => {
    const compare = compareOn(results, comparator);
    const summary = summarise(
      results.debates,
      (debate) => compare(debate)?.metrics[framework] ?? null,
      METRIC_RANGES[framework],
    );
    const category = results.snapshot.protocol.rounds + 1;
    return { series: `comparator-${index + 1}`, category, ...meanPoint(summary), samples: [] };
  });
}

export function describeComparators(results: BatchResults, claims: Claim[]): string {
  const score = findLeadScore(results);
  const leads = claims.filter(({ outcome }) => outcome === score);
  const [first] = leads;
  if (first && leads.every(({ verdict }) => verdict === "too-few"))
    return `It is too early to compare the result with a triage rule. ${explainDoubt(first, POINTS)}`;
  const clauses = leads.map((claim) => {
    const rule = `under ${nameRule(results, claim)}`;
    if (findDirection(claim) !== 0) return describeSize(claim, `${claim.verdict} than ${rule}`, POINTS);
    if (claim.verdict === "same") return `the same as ${rule}`;
    if (claim.verdict === "too-few") return `not tested against ${nameRule(results, claim)}, which has too few results`;
    const doubt = lacksTooMuch(claim) ? "hard to compare with that" : "not clearly different from that";
    return `${doubt} ${rule}, at ${describeEstimate(claim, POINTS)}`;
  });
  return `In the result, ${nameScores([score])} was ${clauses.join("; ")}.`;
}
