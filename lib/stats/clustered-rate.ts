import { sum } from "./moments";
import { FEWEST_UNITS, type MeanEstimate } from "./t-test";

const Z = 1.959963984540054;

export interface Tally {
  hits: number;
  of: number;
}

/** Wilson's (1927) 95% score interval. `size` need not be whole. */
export function wilsonInterval(rate: number, size: number): [number, number] {
  const centre = rate + Z ** 2 / (2 * size);
  const reach = Z * Math.sqrt((rate * (1 - rate)) / size + Z ** 2 / (4 * size ** 2));
  const scale = 1 + Z ** 2 / size;
  return [rate === 0 ? 0 : (centre - reach) / scale, rate === 1 ? 1 : (centre + reach) / scale];
}

/** Newcombe's (1998) 95% interval for one rate minus another, from their Wilson intervals. Each needs a trial. */
export function newcombeInterval(a: Tally, b: Tally): [number, number] {
  const [first, second] = [a.hits / a.of, b.hits / b.of];
  const [[lowA, highA], [lowB, highB]] = [wilsonInterval(first, a.of), wilsonInterval(second, b.of)];
  return [
    first - second - Math.hypot(first - lowA, highB - second),
    first - second + Math.hypot(highA - first, second - lowB),
  ];
}

/**
 * A rate with Wilson's interval on Kish's effective sample size, from the variance between clusters, and never above
 * the real size. A rate of 0 or 1 shows nothing of that variance, so each cluster then counts as one observation.
 */
export function clusteredRate(tallies: readonly Tally[]): MeanEstimate {
  const clusters = tallies.filter(({ of }) => of > 0);
  const n = clusters.length;
  const total = sum(clusters.map(({ of }) => of));
  const rate = n === 0 ? null : sum(clusters.map(({ hits }) => hits)) / total;
  if (rate === null || n < FEWEST_UNITS) return { n, mean: rate, interval: null };
  const variance = (n / (n - 1)) * (sum(clusters.map(({ hits, of }) => (hits - rate * of) ** 2)) / total ** 2);
  const effectiveSize = rate === 0 || rate === 1 ? n : Math.min(total, (rate * (1 - rate)) / variance);
  return { n, mean: rate, interval: wilsonInterval(rate, effectiveSize) };
}
