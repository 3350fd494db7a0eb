import { groupBy } from "@/lib/base/collections";
import { mean, populationVariance, sum } from "./moments";
import { FEWEST_UNITS, findCriticalValue, type MeanEstimate } from "./t-test";

export interface Prediction {
  cluster: string | number;
  /** From 0 to 1. A poor prediction widens the interval, and does not bias the rate. */
  predicted: number;
  /** Null outside the sample. */
  truth: number | null;
}

/**
 * A rate by prediction-powered inference (Angelopoulos, Duchi and Zrnic 2023, "PPI++"), with clustered errors.
 * Needs at least one item with a truth, and those items must be a simple random sample of all.
 */
export function correctedRate(items: readonly Prediction[]): MeanEstimate & { mean: number; weight: number } {
  const sample = items.flatMap(({ predicted, truth }) => (truth === null ? [] : { f: predicted, y: truth }));
  const [meanF, meanY] = [mean(sample.map(({ f }) => f)), mean(sample.map(({ y }) => y))];
  const covariance = mean(sample.map(({ f, y }) => (f - meanF) * (y - meanY)));
  const hold = (value: number): number => Math.min(1, Math.max(0, value));
  const varies = sample.some(({ f }) => f !== sample[0]?.f);
  const weight = varies ? hold(covariance / populationVariance(sample.map(({ f }) => f))) : 0;
  const [overall, correction] = [mean(items.map(({ predicted }) => predicted)), meanY - weight * meanF];
  const rate = weight * overall + correction;

  const findInfluence = ({ predicted, truth }: Prediction): number =>
    (weight * (predicted - overall)) / items.length +
    (truth === null ? 0 : (truth - weight * predicted - correction) / sample.length);
  const clusters = [...groupBy(items, ({ cluster }) => cluster).values()];
  const n = clusters.length;
  if (n < FEWEST_UNITS) return { n, weight, mean: hold(rate), interval: null };
  // The last term keeps a sample with no disagreement from claiming certainty.
  const variance =
    (n / (n - 1)) * sum(clusters.map((one) => sum(one.map(findInfluence)) ** 2)) + 2 / sample.length ** 2;
  const reach = findCriticalValue(n) * Math.sqrt(variance);
  return { n, weight, mean: hold(rate), interval: [hold(rate - reach), hold(rate + reach)] };
}
