import { itemAt, sortedBy } from "@/lib/base/collections";
import { mean, populationVariance, sum } from "@/lib/stats/moments";
import { needCount, needOf, type Cohort, type Patient, type Resource } from "@/lib/studies/triage/cohorts/cohort";
import { linearOpening } from "@/lib/studies/triage/protocol/rules/linear-opening";
import {
  allocateByResource,
  findCap,
  serveEach,
  usableSupply,
  type Portions,
} from "@/lib/studies/triage/protocol/rules/share-out";
import { amountOf, type Allocation } from "@/lib/studies/triage/scoring/allocation";

/** Limits steps, not time, so that the answer is the same on every machine. Eight patients need far fewer. */
const MOST_STEPS = 2_000_000;
const TIE = 1e-12;

interface Pool {
  resource: Resource;
  usable: number;
  /** The most that the patients not yet turned away could use. It must stay at or above `usable`. */
  capacity: number;
  served: Patient[];
}

/**
 * The lowest variance of satisfaction on the presence scale that leaves no needed supply idle; of equals, the one
 * that meets most needs. Branch and bound: the spread among the patients decided so far can only grow.
 */
export function mostEvenByPresence(cohort: Cohort, fixed: Map<Resource, Portions>): Allocation {
  const { patients } = cohort;
  const pools: Pool[] = cohort.resources
    .filter((resource) => !fixed.has(resource) && usableSupply(cohort, resource) > 0)
    .map((resource) => ({
      resource,
      usable: usableSupply(cohort, resource),
      capacity: sum(patients.map((patient) => findCap(cohort, patient, resource))),
      served: [],
    }));
  const choices = patients.map((patient) => ({
    patient,
    pools: pools.filter(({ resource }) => needOf(patient, resource) > 0),
    metAlready: [...fixed.values()].filter((portions) => portions.get(patient)).length,
  }));

  // Patients with most needs are hardest to even out, so deciding them first prunes soonest.
  const order = sortedBy(choices, ({ patient }) => -needCount(patient));
  const start = linearOpening(cohort, "presence", () => 1);
  const startLevels = choices.map(({ patient, pools: own, metAlready }) => {
    const met = own.filter(({ resource }) => amountOf(start, patient, resource) > 0).length;
    return (metAlready + met) / needCount(patient);
  });
  let best = {
    spread: populationVariance(startLevels) * patients.length,
    total: mean(startLevels) * patients.length,
    served: pools.map(({ resource }) => patients.filter((patient) => amountOf(start, patient, resource) > 0)),
  };
  let steps = 0;

  function decidePatient(decided: number, total: number, squares: number): void {
    const spread = decided === 0 ? 0 : squares - total ** 2 / decided;
    if (spread > best.spread + TIE) return;
    if (decided === order.length) {
      if (spread < best.spread - TIE || total > best.total + TIE) {
        best = { spread, total, served: pools.map(({ served }) => [...served]) };
      }
      return;
    }
    const { patient, pools: own, metAlready } = itemAt(order, decided);
    const decideNeed = (index: number, met: number): void => {
      if (++steps > MOST_STEPS) return;
      const pool = own[index];
      if (!pool) {
        const level = met / needCount(patient);
        decidePatient(decided + 1, total + level, squares + level ** 2);
        return;
      }
      if (pool.resource.divisible || pool.served.length < pool.usable) {
        pool.served.push(patient);
        decideNeed(index + 1, met + 1);
        pool.served.pop();
      }
      const before = pool.capacity;
      pool.capacity -= findCap(cohort, patient, pool.resource);
      if (pool.capacity >= pool.usable - 1e-9) decideNeed(index + 1, met);
      pool.capacity = before;
    };
    decideNeed(0, metAlready);
  }
  decidePatient(0, 0, 0);

  const servedBy = new Map(pools.map(({ resource }, index) => [resource, itemAt(best.served, index)]));
  return allocateByResource(
    cohort,
    (resource) => fixed.get(resource) ?? serveEach(cohort, resource, servedBy.get(resource) ?? []),
  );
}
