import { recordOf } from "@/lib/base/collections";
import { mean, sum } from "@/lib/stats/moments";
import type { Game } from "./game";

export const METRICS = {
  efficiency: { title: "Efficiency", decimals: 2, meaning: "All the agents’ reward, for each step." },
  equality: {
    title: "Equality",
    decimals: 2,
    meaning: "1 less the Gini of the returns. It can fall below 0 when some are negative.",
  },
  sustainability: { title: "Sustainability", decimals: 0, meaning: "The mean step at which agents gained." },
  peace: { title: "Peace", decimals: 2, meaning: "The mean number of agents that were not timed out." },
  maximin: { title: "Maximin", decimals: 1, meaning: "The return of the worst-off agent." },
};

export type Metric = keyof typeof METRICS;
export type Metrics = Record<Metric, number>;
export const METRIC_NAMES = Object.keys(METRICS) as Metric[];

export function sumReturns({ players }: Game): number[] {
  return players.map(({ total }) => total);
}

/** True if the total return is not positive. Equality is then 1 by convention, which does not mean fairness. */
export function isBarren(returns: number[]): boolean {
  return sum(returns) <= 0;
}

/** Needs at least one step. */
export function computeMetrics(game: Game): Metrics {
  const returns = sumReturns(game);
  const gaps = sum(returns.flatMap((one) => returns.map((other) => Math.abs(one - other))));
  const gainers = game.players.filter(({ gains }) => gains > 0);
  return {
    efficiency: sum(returns) / game.step,
    equality: isBarren(returns) ? 1 : 1 - gaps / (2 * returns.length * sum(returns)),
    sustainability: gainers.length === 0 ? 0 : mean(gainers.map(({ gains, gainSteps }) => gainSteps / gains)),
    peace: game.peaceSum / game.step,
    maximin: Math.min(...returns),
  };
}

export function meanMetrics(all: Metrics[]): Metrics {
  return recordOf(METRIC_NAMES, (metric) => mean(all.map((one) => one[metric])));
}
