// The paper's own test, for the paper's table. Every other conclusion is a claim.
import { holm } from "@/lib/stats/holm";
import { cohensD, FEWEST_UNITS, SIGNIFICANCE, testMean, type Interval, type MeanEstimate } from "@/lib/stats/t-test";
import { wilcoxon } from "@/lib/stats/wilcoxon";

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
export function computeContrast(left: Map<number, number>, right: Map<number, number>, range: Interval): Contrast {
  const shared = [...left.keys()].filter((cohort) => right.has(cohort));
  const [a, b] = [shared.map((cohort) => left.get(cohort) ?? 0), shared.map((cohort) => right.get(cohort) ?? 0)];
  const differences = a.map((value, index) => value - (b[index] ?? 0));
  return {
    a: testMean(a, range),
    b: testMean(b, range),
    difference: testMean(differences, [-range[1], range[1]]),
    p: shared.length > 1 ? (wilcoxon(differences)?.p ?? null) : null,
    d: cohensD(a, b),
  };
}

/** The test uses ranks and the interval uses the mean, so a difference is shown only where both agree. */
function findDirection({ difference: { interval } }: Contrast, adjusted: number | null): TestedContrast["direction"] {
  if (!interval || adjusted === null || adjusted >= SIGNIFICANCE) return 0;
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

export function isTied({ difference, p }: Contrast): boolean {
  return difference.n > 1 && p === null;
}

/** The fewest cohorts at which any of these tests could pass Holm's adjustment. An exact p is at least 2 in 2ⁿ. */
export function countCohortsToPass(rows: Contrast[]): number {
  const tests = rows.filter(({ p }) => p !== null).length;
  return Math.max(FEWEST_UNITS, Math.floor(Math.log2((2 * tests) / SIGNIFICANCE)) + 1);
}
