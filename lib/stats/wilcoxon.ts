import jStat from "jstat";
import { groupBy } from "@/lib/base/collections";
import { sum } from "./moments";

const MOST_EXACT = 50;
const MOST_EXACT_WITH_TIES = 13;

/** The exact p, over every assignment of signs to ranks. Ranks are doubled, since tied ranks can end in a half. */
function exactP(ranks: number[], smallerSum: number): number {
  const most = Math.round(smallerSum * 2);
  const ways = new Float64Array(most + 1);
  ways[0] = 1;
  for (const rank of ranks.map((one) => one * 2)) {
    for (let total = most; total >= rank; total--) ways[total] = (ways[total] ?? 0) + (ways[total - rank] ?? 0);
  }
  return Math.min(1, (2 * sum(ways)) / 2 ** ranks.length);
}

function normalP(count: number, smallerSum: number, tieSizes: number[]): number {
  const variance = (count * (count + 1) * (2 * count + 1) - sum(tieSizes.map((size) => size ** 3 - size)) / 2) / 24;
  return 2 * jStat.normal.cdf((smallerSum - (count * (count + 1)) / 4) / Math.sqrt(variance), 0, 1);
}

/**
 * Wilcoxon's two-sided signed-rank test, as SciPy's `wilcoxon` does it by default on differences rounded to 12
 * places: zeros dropped, exact while that is cheap, and otherwise normal with the tie correction and no continuity
 * correction. Null when every difference is zero.
 */
export function wilcoxon(differences: readonly number[]): { statistic: number; p: number } | null {
  const signed = differences
    .map((difference) => Number(difference.toFixed(12)))
    .filter((difference) => difference !== 0);
  if (signed.length === 0) return null;
  const ties = [
    ...groupBy(
      signed.toSorted((a, b) => Math.abs(a) - Math.abs(b)),
      Math.abs,
    ).values(),
  ];
  let below = 0;
  const ranked = ties.flatMap((tie) => {
    const rank = below + (tie.length + 1) / 2;
    below += tie.length;
    return tie.map((difference) => ({ rank, isPositive: difference > 0 }));
  });
  const ranks = ranked.map(({ rank }) => rank);
  const positiveSum = sum(ranked.map(({ rank, isPositive }) => (isPositive ? rank : 0)));
  const statistic = Math.min(positiveSum, sum(ranks) - positiveSum);
  const isExact = differences.length <= (ties.length === differences.length ? MOST_EXACT : MOST_EXACT_WITH_TIES);
  return {
    statistic,
    p: isExact
      ? exactP(ranks, statistic)
      : normalP(
          signed.length,
          statistic,
          ties.map((tie) => tie.length),
        ),
  };
}
