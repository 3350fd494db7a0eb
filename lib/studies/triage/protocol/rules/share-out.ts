import { sortedBy } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import { needOf, patientsNeeding, type Cohort, type Patient, type Resource } from "@/lib/studies/triage/cohorts/cohort";
import { buildAllocation, type Allocation } from "@/lib/studies/triage/scoring/allocation";
import type { Weigh } from "@/lib/studies/triage/scoring/weights";

/** One resource's amounts. */
export type Portions = Map<Patient, number>;

const STEPS_PER_UNIT = 10_000;

/** Rule-based agents deal in whole units, or in ten-thousandths of a divisible one. */
export function roundDown(amount: number, resource: Resource): number {
  const steps = resource.divisible ? STEPS_PER_UNIT : 1;
  return Math.max(0, Math.floor(amount * steps + 1e-6)) / steps;
}

/** Removes floating-point error from a sum of amounts that are already rounded. */
export function roundFloatError(amount: number): number {
  return Math.round(amount * STEPS_PER_UNIT) / STEPS_PER_UNIT;
}

/** The most that a patient can use. If the cohort gives no amounts, that is all of a divisible resource. */
export function findCap(cohort: Cohort, patient: Patient, resource: Resource): number {
  const need = needOf(patient, resource);
  return roundDown(need > 0 && cohort.presenceOnly && resource.divisible ? resource.supply : need, resource);
}

/** How much an allocation hands out when it leaves no needed supply idle. */
export function usableSupply(cohort: Cohort, resource: Resource): number {
  const demand = sum(cohort.patients.map((patient) => findCap(cohort, patient, resource)));
  return Math.min(roundDown(resource.supply, resource), roundFloatError(demand));
}

/** Rounds the given portions down, then meets each need in full, in order, until the supply is gone. */
export function fillInOrder(
  cohort: Cohort,
  resource: Resource,
  order: Patient[],
  given: Portions = new Map(),
): Portions {
  const portions: Portions = new Map([...given].map(([patient, amount]) => [patient, roundDown(amount, resource)]));
  let left = roundFloatError(usableSupply(cohort, resource) - sum(portions.values()));
  for (const patient of order) {
    const has = portions.get(patient) ?? 0;
    const more = Math.max(0, Math.min(left, findCap(cohort, patient, resource) - has));
    portions.set(patient, roundFloatError(has + more));
    left = roundFloatError(left - more);
  }
  return portions;
}

/** Shares a divisible resource in proportion to positive weights; what a patient cannot use goes to the rest. */
export function fillInProportion(cohort: Cohort, resource: Resource, patients: Patient[], weigh: Weigh): Portions {
  const soonestFull = sortedBy(patients, (patient) => findCap(cohort, patient, resource) / weigh(patient));
  const portions: Portions = new Map();
  let left = usableSupply(cohort, resource);
  soonestFull.forEach((patient, index) => {
    const share = weigh(patient) / sum(soonestFull.slice(index).map(weigh));
    const amount = Math.min(findCap(cohort, patient, resource), left * share);
    portions.set(patient, amount);
    left -= amount;
  });
  return fillInOrder(cohort, resource, soonestFull, portions);
}

/** As near to the same amount for everyone as their needs allow, which gives the lowest Gini. */
export function fillEqually(cohort: Cohort, resource: Resource): Portions {
  const patients = sortedBy(patientsNeeding(cohort, resource), (patient) => findCap(cohort, patient, resource));
  const portions: Portions = new Map();
  let left = usableSupply(cohort, resource);
  patients.forEach((patient, index) => {
    const amount = Math.min(findCap(cohort, patient, resource), roundDown(left / (patients.length - index), resource));
    portions.set(patient, amount);
    left = roundFloatError(left - amount);
  });
  return portions;
}

/** Gives something to each of these patients, in order while whole units last, and leaves nothing idle. */
export function serveEach(cohort: Cohort, resource: Resource, patients: Patient[]): Portions {
  if (resource.divisible) return fillInProportion(cohort, resource, patients, (patient) => needOf(patient, resource));
  const firstUnits: Portions = new Map(patients.slice(0, resource.supply).map((patient) => [patient, 1]));
  return fillInOrder(cohort, resource, patients, firstUnits);
}

export function allocateByResource(cohort: Cohort, portionsOf: (resource: Resource) => Portions): Allocation {
  const portions = new Map(cohort.resources.map((resource) => [resource, portionsOf(resource)]));
  return buildAllocation(cohort, (patient, resource) => portions.get(resource)?.get(patient) ?? 0);
}
