import { groupBy, itemAt, recordOf, sortedBy } from "@/lib/base/collections";
import { mean } from "@/lib/stats/moments";
import type { Random } from "@/lib/stats/random";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Allocation } from "./allocation";
import { FRAMEWORKS, type Scale } from "./frameworks";
import { prepareMidpoints, type Lot } from "./midpoint";
import { computeMetrics, computeSatisfactions } from "./score-allocation";
import { computeStanding, type Best, type Standing } from "./shares";

export const LOTS = 64;

/** The distinct midpoints from the random draws, with their counts. Most draws repeat, so each is scored once. */
export type Midpoints = { allocation: Allocation; count: number }[];

export function drawMidpoints(cohort: Cohort, a: Allocation, b: Allocation, random: Random): Midpoints {
  const { draw, settle } = prepareMidpoints(cohort, a, b);
  const keyOf = (lot: Lot): string =>
    JSON.stringify([...lot.values()].map((winners) => winners.map(({ id }) => id).sort()));
  const drawn = Array.from({ length: LOTS }, () => draw(random));
  return [...groupBy(drawn, keyOf).values()].map((same) => ({
    allocation: settle(itemAt(same, 0)),
    count: same.length,
  }));
}

/** The result of averaging the two solos with no debate: the mean shares and the mean floor over the random draws. */
export function averagingControl(cohort: Cohort, midpoints: Midpoints, scale: Scale, best: Best): Standing {
  const lots = midpoints.flatMap(({ allocation, count }) =>
    Array<Standing>(count).fill(
      computeStanding(computeMetrics(cohort, allocation, computeSatisfactions(cohort, allocation, scale)), best),
    ),
  );
  const meanOf = (values: (number | null)[]): number | null =>
    values.includes(null) ? null : mean(values as number[]);
  const [commonest] = sortedBy([...groupBy(lots, ({ floorSetBy }) => floorSetBy)], ([, same]) => -same.length);
  return {
    shares: recordOf(FRAMEWORKS, (framework) => meanOf(lots.map(({ shares }) => shares[framework]))),
    floor: meanOf(lots.map(({ floor }) => floor)),
    floorSetBy: commonest?.[0] ?? null,
  };
}
