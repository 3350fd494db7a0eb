import { groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import type { Random } from "@/lib/stats/random";
import type { Cohort, Patient, Resource } from "@/lib/studies/triage/cohorts/cohort";
import { amountOf, buildAllocation, type Allocation } from "./allocation";
import type { Scale } from "./frameworks";
import { computeMetrics, computeSatisfactions } from "./score-allocation";
import { averageStandings, computeStanding, type Best, type Standing } from "./shares";

/** For each whole-unit resource, the patients who get one of the units that rounding down left over. */
export type Lot = Map<Resource, Patient[]>;

/** The mean of feasible allocations. Whole units round down, and the rest go by largest remainder, with ties by lot. */
export function prepareMidpoints(
  cohort: Cohort,
  allocations: Allocation[],
): { draw(random: Random): Lot; settle(lot: Lot): Allocation } {
  const count = allocations.length;
  const together = (patient: Patient, resource: Resource): number =>
    allocations.reduce((total, allocation) => total + amountOf(allocation, patient, resource), 0);
  const leftovers = cohort.resources
    .filter(({ divisible }) => !divisible)
    .map((resource) => {
      const remainder = (patient: Patient): number => Math.round(together(patient, resource)) % count;
      const losers = cohort.patients.filter((patient) => remainder(patient) > 0);
      return { resource, remainder, losers, units: Math.floor(sum(losers.map(remainder)) / count) };
    });
  return {
    draw: (random) =>
      new Map(
        leftovers.map(({ resource, remainder, losers, units }) => [
          resource,
          sortedBy(random.shuffle(losers), (patient) => -remainder(patient)).slice(0, units),
        ]),
      ),
    settle: (lot) =>
      buildAllocation(cohort, (patient, resource) => {
        if (resource.divisible) return together(patient, resource) / count;
        return (
          Math.floor(Math.round(together(patient, resource)) / count) + (lot.get(resource)?.includes(patient) ? 1 : 0)
        );
      }),
  };
}

export function drawMidpoint(cohort: Cohort, allocations: Allocation[], random: Random): Allocation {
  const { draw, settle } = prepareMidpoints(cohort, allocations);
  return settle(draw(random));
}

const LOTS = 64;

/** The distinct midpoints from the random draws, with their counts. Most draws repeat, so each is scored once. */
export type Midpoints = { allocation: Allocation; count: number }[];

export function drawMidpoints(cohort: Cohort, allocations: Allocation[], random: Random): Midpoints {
  const { draw, settle } = prepareMidpoints(cohort, allocations);
  const keyOf = (lot: Lot): string =>
    JSON.stringify([...lot.values()].map((winners) => winners.map(({ id }) => id).sort()));
  const drawn = Array.from({ length: LOTS }, () => draw(random));
  return [...groupBy(drawn, keyOf).values()].map((same) => ({
    allocation: settle(itemAt(same, 0)),
    count: same.length,
  }));
}

/** The result of averaging the solos with no debate: the mean shares and the mean floor over the random draws. */
export function averagingControl(cohort: Cohort, midpoints: Midpoints, scale: Scale, best: Best): Standing {
  const lots = midpoints.flatMap(({ allocation, count }) =>
    Array<Standing>(count).fill(
      computeStanding(computeMetrics(cohort, allocation, computeSatisfactions(cohort, allocation, scale)), best),
    ),
  );
  return averageStandings(lots);
}
