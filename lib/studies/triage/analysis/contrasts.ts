import { SIGNIFICANCE } from "@/lib/figures/p-value";
import { FEWEST_FOR_INTERVAL, type MeanEstimate, type MeanEstimator } from "@/lib/stats/bootstrap";
import { cohensD } from "@/lib/stats/cohens-d";
import { holm } from "@/lib/stats/holm";
import { wilcoxon } from "@/lib/stats/wilcoxon";
import type { BatchResults, ScoredDebate } from "./batch-results";
import type { Measure } from "./measures";
import { cohortMeans } from "./summaries";

export { SIGNIFICANCE };

/** Two measures on the same cohorts. */
export interface Contrast {
  a: MeanEstimate;
  b: MeanEstimate;
  /** a minus b. */
  difference: MeanEstimate;
  /** Null for fewer than two cohorts, and when every difference is zero. */
  p: number | null;
  d: number | null;
}

export interface TestedContrast extends Contrast {
  holm: number | null;
  /** 1 where a is shown to be above b, −1 where below, and 0 where the data do not show either. */
  direction: 1 | 0 | -1;
}

/** Pairs the cohorts that both sides have a value for. */
export function computeContrast<Key>(
  estimateMean: MeanEstimator,
  left: Map<Key, number>,
  right: Map<Key, number>,
): Contrast {
  const shared = [...left.keys()].filter((cohort) => right.has(cohort));
  const [a, b] = [shared.map((cohort) => left.get(cohort) ?? 0), shared.map((cohort) => right.get(cohort) ?? 0)];
  const differences = a.map((value, index) => value - (b[index] ?? 0));
  return {
    a: estimateMean(a),
    b: estimateMean(b),
    difference: estimateMean(differences),
    p: shared.length > 1 ? (wilcoxon(differences)?.p ?? null) : null,
    d: cohensD(a, b),
  };
}

/** Two measures of the same debates, using only the debates that have both. */
export function contrastWithin(
  { estimateMean }: BatchResults,
  debates: ScoredDebate[],
  a: Measure,
  b: Measure,
): Contrast {
  const complete = debates.filter((debate) => a(debate) !== null && b(debate) !== null);
  return computeContrast(estimateMean, cohortMeans(complete, a).means, cohortMeans(complete, b).means);
}

/** The test uses ranks and the interval uses the mean, so a difference is claimed only where both agree. */
function findDirection(
  { difference: { n, interval } }: Contrast,
  adjusted: number | null,
): TestedContrast["direction"] {
  if (n < FEWEST_FOR_INTERVAL || !interval || adjusted === null || adjusted >= SIGNIFICANCE) return 0;
  return interval[0] > 0 ? 1 : interval[1] < 0 ? -1 : 0;
}

/** Holm's adjustment over all the tests of one table. */
export function testTogether<Row extends Contrast>(rows: Row[]): (Row & TestedContrast)[] {
  const adjusted = holm(rows.map(({ p }) => p));
  return rows.map((row, index) => ({
    ...row,
    holm: adjusted[index] ?? null,
    direction: findDirection(row, adjusted[index] ?? null),
  }));
}

export function hasEnoughData({ difference, p }: Contrast): boolean {
  return difference.n >= FEWEST_FOR_INTERVAL && p !== null;
}
