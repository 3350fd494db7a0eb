import { z } from "zod";
import { itemAt, sortedBy } from "@/lib/base/collections";
import { mean, sum } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import {
  needCount,
  needOf,
  patientsNeeding,
  type Cohort,
  type Patient,
  type Resource,
} from "@/lib/studies/triage/cohorts/cohort";
import { buildAllocation, exceedsSupply, keyedBy, type Allocation } from "./allocation";
import type { Scale } from "./frameworks";
import { creditFor } from "./score-allocation";

/** In order of weight, from 1 to 5. */
export const PRIORITIES = ["lowest", "low", "middle", "high", "highest"] as const;
export type Priority = (typeof PRIORITIES)[number];

/** By patient id. Every patient has one. */
export type Priorities = Record<string, Priority>;

export type PriorityRule = (priorities: Priorities) => Allocation;

export const BY_RULE_NOTE = "A rule made these amounts from the priorities.";

export const prioritySchema = z.string().trim().toLowerCase().pipe(z.enum(PRIORITIES));

export function prioritiesSchemaFor({ patients }: Cohort): z.ZodType<Priorities> {
  return keyedBy("patient", patients, prioritySchema) as z.ZodType<Priorities>;
}

export function priorityOf(priorities: Priorities, { id }: Patient): Priority {
  const priority = priorities[id];
  if (!priority) throw new RangeError(`${id} has no priority.`);
  return priority;
}

/**
 * The patients' positions, in a seeded order that breaks ties. It ignores list order and traits, and all debates of one
 * cohort and repeat share it.
 */
export function drawLot({ patients }: Cohort, { seed, repeat }: { seed: number; repeat: number }): number[] {
  const byId = [...patients.entries()].sort(([, a], [, b]) => (a.id < b.id ? -1 : 1));
  return seededRandom("ties", seed, repeat, ...byId.flatMap(([, { id, survival }]) => [id, survival]))
    .shuffle(byId)
    .map(([position]) => position);
}

function shareWholeUnits(resource: Resource, queue: Patient[]): Map<Patient, number> {
  let left = resource.supply;
  return new Map(
    queue.map((patient) => {
      const amount = Math.min(left, needOf(patient, resource));
      left -= amount;
      return [patient, amount];
    }),
  );
}

/** The largest λ at which min(need, λ × weight × need) fits the supply. The highest weights reach their need first. */
function largestFactor(resource: Resource, queue: Patient[], weigh: (patient: Patient) => number): number {
  let left = resource.supply;
  let claims = sum(queue.map((patient) => weigh(patient) * needOf(patient, resource)));
  for (const patient of queue) {
    if (left * weigh(patient) < claims) return Math.max(0, left) / claims;
    left -= needOf(patient, resource);
    claims -= weigh(patient) * needOf(patient, resource);
  }
  return 1;
}

function shareDivisible(
  { presenceOnly }: Cohort,
  resource: Resource,
  queue: Patient[],
  weigh: (patient: Patient) => number,
): Map<Patient, number> {
  const factor = presenceOnly ? resource.supply / sum(queue.map(weigh)) : largestFactor(resource, queue, weigh);
  const amountsAt = (scaled: number): [Patient, number][] =>
    queue.map((patient) => {
      const share = scaled * weigh(patient);
      return [patient, presenceOnly ? share : Math.min(1, share) * needOf(patient, resource)];
    });
  const amounts = amountsAt(factor);
  // With a very large supply, rounding can take the total past the tolerance of feasibility.
  const margin = resource.supply * 1e-14;
  const isOver = exceedsSupply(sum(amounts.map(([, amount]) => amount)) + margin, resource);
  return new Map(isOver ? amountsAt(factor * (1 - 1e-13)) : amounts);
}

/** The rule that turns priorities into amounts. */
export function priorityRule(cohort: Cohort, lot: number[]): PriorityRule {
  const inLotOrder = { ...cohort, patients: lot.map((position) => itemAt(cohort.patients, position)) };
  const claimants = cohort.resources.map((resource) => [resource, patientsNeeding(inLotOrder, resource)] as const);
  return (priorities) => {
    const weigh = (patient: Patient): number => PRIORITIES.indexOf(priorityOf(priorities, patient)) + 1;
    const shares = new Map(
      claimants.map(([resource, patients]) => {
        const queue = sortedBy(patients, (patient) => -weigh(patient));
        return [
          resource,
          resource.divisible ? shareDivisible(cohort, resource, queue, weigh) : shareWholeUnits(resource, queue),
        ];
      }),
    );
    return buildAllocation(cohort, (patient, resource) => shares.get(resource)?.get(patient) ?? 0);
  };
}

/** The same rule with a strict order: whole units go down the queue, and the rest is shared by equal weights. */
export function allocateInOrder(cohort: Cohort, queue: number[]): Allocation {
  return priorityRule(cohort, queue)(Object.fromEntries(cohort.patients.map(({ id }) => [id, "middle"])));
}

const FEWEST_LOTS = 64;

/** Each patient's needs met when all have the same priority, averaged over lots. */
export function satisfyEqually(cohort: Cohort, scale: Scale): number[] {
  const credits = new Map(cohort.patients.map((patient) => [patient, 0]));
  const random = seededRandom("equal priorities");
  for (const resource of cohort.resources) {
    const claimants = patientsNeeding(cohort, resource);
    if (claimants.length === 0) continue;
    // Every rotation of a lot is used, so that each patient stands equally often in each place.
    const shares = resource.divisible
      ? [shareDivisible(cohort, resource, claimants, () => 1)]
      : Array.from({ length: Math.ceil(FEWEST_LOTS / claimants.length) }, () => random.shuffle(claimants)).flatMap(
          (lot) => lot.map((_, turn) => shareWholeUnits(resource, [...lot.slice(turn), ...lot.slice(0, turn)])),
        );
    for (const patient of claimants) {
      const earned = shares.map((share) => creditFor(share.get(patient) ?? 0, needOf(patient, resource), scale));
      credits.set(patient, (credits.get(patient) ?? 0) + mean(earned));
    }
  }
  return [...credits].map(([patient, credit]) => credit / needCount(patient));
}
