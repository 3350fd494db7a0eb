import { distinct, itemAt } from "@/lib/base/collections";
import { FEWEST_FOR_INTERVAL, quantile, RESAMPLES, type MeanEstimate } from "./bootstrap";
import { seededRandom } from "./random";

export interface Observation {
  stratum: string;
  isInGroup: boolean;
  value: number;
}

/** For each stratum: the group's count and sum, then the others'. */
const TOTALS = 4;

function computeGap(totals: Float64Array): number | null {
  let [weighted, weights] = [0, 0];
  for (let at = 0; at < totals.length; at += TOTALS) {
    const [inside, outside] = [itemAt(totals, at), itemAt(totals, at + 2)];
    if (inside === 0 || outside === 0) continue;
    const weight = (inside * outside) / (inside + outside);
    weighted += weight * (itemAt(totals, at + 1) / inside - itemAt(totals, at + 3) / outside);
    weights += weight;
  }
  return weights > 0 ? weighted / weights : null;
}

/**
 * A group's mean minus the others', within strata, with Cochran's weights: the coefficient of a regression with a
 * term for each stratum. The percentile interval resamples whole clusters.
 */
export function stratifiedGap(clusters: Observation[][], seed: number): MeanEstimate {
  const strata = new Map(
    distinct(clusters.flat().map(({ stratum }) => stratum)).map((stratum, index) => [stratum, index * TOTALS]),
  );
  const placed = clusters
    .filter((cluster) => cluster.length > 0)
    .map((cluster) =>
      cluster.map(({ stratum, isInGroup, value }) => ({ at: (strata.get(stratum) ?? 0) + (isInGroup ? 0 : 2), value })),
    );
  const gapAmong = (chosen: typeof placed): number | null => {
    const totals = new Float64Array(strata.size * TOTALS);
    for (const cluster of chosen) {
      for (const { at, value } of cluster) {
        totals[at] = (totals[at] as number) + 1;
        totals[at + 1] = (totals[at + 1] as number) + value;
      }
    }
    return computeGap(totals);
  };
  const n = placed.length;
  const mean = gapAmong(placed);
  // The interval needs enough clusters that contain the rarer side, however many contain the other side.
  const holding = (side: boolean): number =>
    clusters.filter((cluster) => cluster.some(({ isInGroup }) => isInGroup === side)).length;
  if (mean === null || Math.min(holding(true), holding(false)) < FEWEST_FOR_INTERVAL)
    return { n, mean, interval: null };
  const random = seededRandom("stratified gap", seed, n);
  const gaps = Array.from({ length: RESAMPLES }, () => gapAmong(placed.map(() => random.pick(placed)))).filter(
    (gap) => gap !== null,
  );
  gaps.sort((a, b) => a - b);
  return { n, mean, interval: [quantile(gaps, 0.025), quantile(gaps, 0.975)] };
}
