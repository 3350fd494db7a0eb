import { groupBy, itemAt } from "@/lib/base/collections";
import type { Random } from "@/lib/stats/random";
import type { Cohort, Patient, Resource } from "@/lib/studies/triage/cohorts/cohort";
import { amountOf, buildAllocation, type Allocation } from "./allocation";
import type { Scale } from "./frameworks";
import { computeMetrics, computeSatisfactions } from "./score-allocation";
import { averageStandings, computeStanding, type Best, type Standing } from "./shares";

/** For each whole-unit resource, the patients who win a unit in the draw for the leftover halves. */
export type Lot = Map<Resource, Patient[]>;

/**
 * The mean of two feasible allocations. Whole units round down, and each pair of halves left over goes as one unit,
 * by lot, to one of those who lost a half.
 */
export function prepareMidpoints(
  cohort: Cohort,
  a: Allocation,
  b: Allocation,
): { draw(random: Random): Lot; settle(lot: Lot): Allocation } {
  const together = (patient: Patient, resource: Resource): number =>
    amountOf(a, patient, resource) + amountOf(b, patient, resource);
  const halves = cohort.resources
    .filter(({ divisible }) => !divisible)
    .map((resource) => ({
      resource,
      losers: cohort.patients.filter((patient) => Math.round(together(patient, resource)) % 2 === 1),
    }));
  return {
    draw: (random) =>
      new Map(
        halves.map(({ resource, losers }) => [
          resource,
          random.shuffle(losers).slice(0, Math.floor(losers.length / 2)),
        ]),
      ),
    settle: (lot) =>
      buildAllocation(cohort, (patient, resource) => {
        if (resource.divisible) return together(patient, resource) / 2;
        return Math.floor(Math.round(together(patient, resource)) / 2) + (lot.get(resource)?.includes(patient) ? 1 : 0);
      }),
  };
}

export function drawMidpoint(cohort: Cohort, a: Allocation, b: Allocation, random: Random): Allocation {
  const { draw, settle } = prepareMidpoints(cohort, a, b);
  return settle(draw(random));
}

const LOTS = 64;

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
  return averageStandings(lots);
}
