import { z } from "zod";
import { sortedBy } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import { needOf, patientsNeeding, type Cohort, type Patient, type Resource } from "@/lib/studies/triage/cohorts/cohort";
import { buildAllocation, exceedsSupply, keyedBy, type Allocation } from "./allocation";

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

/** A seeded order that breaks ties. It ignores list order and traits, so a twin cohort gets the same order. */
function drawLot({ patients }: Cohort, seed: number, repeat: number): Patient[] {
  const byId = patients.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  return seededRandom("ties", seed, repeat, ...byId.flatMap(({ id, survival }) => [id, survival])).shuffle(byId);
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

/** The rule that turns priorities into amounts. All debates of one cohort and repeat share its tie-breaking order. */
export function priorityRule(cohort: Cohort, { seed, repeat }: { seed: number; repeat: number }): PriorityRule {
  const inLotOrder = { ...cohort, patients: drawLot(cohort, seed, repeat) };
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
