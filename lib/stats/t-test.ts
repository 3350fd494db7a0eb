import jStat from "jstat";
import { getOrCreate } from "@/lib/base/collections";
import { computeSpread, mean, populationVariance } from "./moments";

/** With fewer independent values, such as cohorts, there is no interval and no test. */
export const FEWEST_UNITS = 10;
export const SIGNIFICANCE = 0.05;
export const POWER = 0.8;
/** A spread this small is rounding error. */
const ROUNDING = 1e-12;

export type Interval = [low: number, high: number];

export interface MeanEstimate {
  n: number;
  mean: number | null;
  interval: Interval | null;
}

export interface MeanTest extends MeanEstimate {
  p: number | null;
  sd: number | null;
}

const criticalValues = new Map<string, number>();
const detectableSizes = new Map<string, number>();

export function findCriticalValue(n: number, significance: number = SIGNIFICANCE): number {
  return getOrCreate(criticalValues, `${n} ${significance}`, () => jStat.studentt.inv(1 - significance / 2, n - 1));
}

/**
 * The mean of independent values, its 95% t interval within `range`, and the two-sided p against 0.
 * Equal values have no t, so they get the sign test.
 */
export function testMean(values: readonly number[], [least, most]: Interval = [-Infinity, Infinity]): MeanTest {
  const n = values.length;
  const { mean, sd } = n === 0 ? { mean: null, sd: null } : computeSpread(values);
  if (n < FEWEST_UNITS || mean === null || sd === null) return { n, mean, sd, interval: null, p: null };
  if (sd < ROUNDING) return { n, mean, sd: 0, interval: [mean, mean], p: Math.abs(mean) < ROUNDING ? 1 : 2 * 0.5 ** n };
  const error = sd / Math.sqrt(n);
  const reach = findCriticalValue(n) * error;
  return {
    n,
    mean,
    sd,
    interval: [Math.max(least, mean - reach), Math.min(most, mean + reach)],
    p: jStat.ibeta((n - 1) / (n - 1 + (mean / error) ** 2), (n - 1) / 2, 0.5),
  };
}

/** The chance that `n` values give a significant result, when their true mean is `size` standard deviations. */
function computePower(size: number, n: number, significance: number): number {
  const [critical, shift] = [findCriticalValue(n, significance), size * Math.sqrt(n)];
  return 1 - jStat.noncentralt.cdf(critical, n - 1, shift) + jStat.noncentralt.cdf(-critical, n - 1, shift);
}

/** Where between 0 and `most` a rising function reaches the power that is wanted. */
export function solveForPower(rising: (value: number) => number, most: number): number {
  let [low, high] = [0, most];
  while (high - low > 1e-10) {
    const middle = (low + high) / 2;
    if (rising(middle) < POWER) low = middle;
    else high = middle;
  }
  return high;
}

/** The true mean that `n` values of this spread detect with 80% power, by the noncentral t. */
export function findDetectable(sd: number, n: number, significance: number = SIGNIFICANCE): number {
  const size = getOrCreate(detectableSizes, `${n} ${significance}`, () =>
    solveForPower(
      (tried) => computePower(tried, n, significance),
      (findCriticalValue(n, significance) + 3) / Math.sqrt(n),
    ),
  );
  return size * sd;
}

/** The fewest values, from ten up, that detect `effect` with 80% power. */
export function countUnitsNeeded(sd: number, effect: number, significance: number = SIGNIFICANCE): number {
  // The normal approximation, 2.8 standard errors, is always slightly too few.
  let n = Math.max(FEWEST_UNITS, Math.floor(((2.8 * sd) / effect) ** 2));
  const shortfall = (): number => findDetectable(sd, n, significance) / effect;
  while (shortfall() > 1) n = Math.max(n + 1, Math.floor(n * shortfall()));
  return n;
}

/** The difference of the means over the pooled sample deviation. Null where there is no spread to divide by. */
export function cohensD(a: readonly number[], b: readonly number[]): number | null {
  if (a.length < 2 || b.length < 2) return null;
  const pooled = Math.sqrt(
    (populationVariance(a) * a.length + populationVariance(b) * b.length) / (a.length + b.length - 2),
  );
  return pooled > 1e-12 ? (mean(a) - mean(b)) / pooled : null;
}
