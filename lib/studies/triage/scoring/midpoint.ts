import type { Random } from "@/lib/stats/random";
import type { Cohort, Patient, Resource } from "@/lib/studies/triage/cohorts/cohort";
import { amountOf, buildAllocation, type Allocation } from "./allocation";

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
