import { itemAt } from "@/lib/base/collections";

/** Neumaier's compensated sum, so that a total is compared with a supply free of rounding drift. */
export function sum(values: Iterable<number>): number {
  let total = 0;
  let lost = 0;
  for (const value of values) {
    const next = total + value;
    lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
    total = next;
  }
  return total + lost;
}

/** Needs at least one value. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The mean squared distance from the mean. Needs at least one value. */
export function populationVariance(values: readonly number[]): number {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2));
}

/** The mean and the sample standard deviation, which is null for a single value. Needs at least one value. */
export function computeSpread(values: readonly number[]): { mean: number; sd: number | null } {
  const n = values.length;
  return { mean: mean(values), sd: n < 2 ? null : Math.sqrt((populationVariance(values) * n) / (n - 1)) };
}

/** Linear interpolation between order statistics: NumPy's default, and type 7 of Hyndman and Fan (1996). */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = (sorted.length - 1) * share;
  const below = itemAt(sorted, Math.floor(position));
  return below + (itemAt(sorted, Math.ceil(position)) - below) * (position % 1);
}
