import jStat from "jstat";
import type { ClaimResult } from "./claim";
import { countUnitsNeeded, findDetectable, POWER, SIGNIFICANCE, solveForPower, type Interval } from "./t-test";

export interface SampleSize {
  units: number;
  /** What would be needed at each end of the 95% interval of the spread. */
  interval: Interval;
}

/** The standard deviation of a claim's differences. Null where it has too few of them. */
export function findSpread({ detectable, cohorts }: Pick<ClaimResult, "detectable" | "cohorts">): number | null {
  return detectable === null ? null : detectable / findDetectable(1, cohorts);
}

/**
 * How many units detect `effect`, given a spread measured on `n` of them, in one of `tests` tests under Holm's
 * adjustment. Taking that spread for the truth gives only about 74% power from ten units, so it is raised until the
 * power is 80% on average over pilots (Julious and Owen, 2006).
 */
export function planSampleSize(sd: number, n: number, effect: number, tests: number = 1): SampleSize {
  const significance = SIGNIFICANCE / tests;
  const critical = jStat.normal.inv(1 - significance / 2, 0, 1);
  const errors = solveForPower((tried) => jStat.noncentralt.cdf(tried, n - 1, critical), 3 * critical);
  const count = (factor: number): number => countUnitsNeeded(sd * factor, effect, significance);
  const countAt = (chance: number): number => count(Math.sqrt((n - 1) / jStat.chisquare.inv(chance, n - 1)));
  return {
    units: count(errors / (critical + jStat.normal.inv(POWER, 0, 1))),
    interval: [countAt(0.975), countAt(0.025)],
  };
}
