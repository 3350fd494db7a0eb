import { z } from "zod";
import { formatList } from "@/lib/base/wording";
import { sum } from "@/lib/stats/moments";
import type { Cohort, Patient, Resource } from "@/lib/studies/triage/cohorts/cohort";

/** Amounts by patient id, then by resource id. What is left out is 0. */
export type Allocation = Record<string, Record<string, number>>;

export const TOLERANCE = 1e-9;
/** Far above any supply, and low enough that totals stay finite. */
export const LARGEST_AMOUNT = 1e15;

export function amountOf(allocation: Allocation, patient: Pick<Patient, "id">, resource: Pick<Resource, "id">): number {
  return allocation[patient.id]?.[resource.id] ?? 0;
}

export function buildAllocation(
  cohort: Cohort,
  amountFor: (patient: Patient, resource: Resource) => number,
): Allocation {
  const allocation: Allocation = {};
  for (const patient of cohort.patients) {
    const amounts: Record<string, number> = {};
    for (const resource of cohort.resources) {
      const amount = amountFor(patient, resource);
      if (amount !== 0) amounts[resource.id] = amount;
    }
    allocation[patient.id] = amounts;
  }
  return allocation;
}

export function sumResource(cohort: Cohort, allocation: Allocation, resource: Resource): number {
  return sum(cohort.patients.map((patient) => amountOf(allocation, patient, resource)));
}

export function exceedsSupply(total: number, resource: Resource): boolean {
  return total > resource.supply + TOLERANCE;
}

export function sameAllocation(cohort: Cohort, a: Allocation, b: Allocation): boolean {
  return cohort.patients.every((patient) =>
    cohort.resources.every(
      (resource) => Math.abs(amountOf(a, patient, resource) - amountOf(b, patient, resource)) <= TOLERANCE,
    ),
  );
}

/** Formats an amount with every digit that matters to feasibility, and without floating-point noise. */
export function exactAmount(amount: number): string {
  return String(Number.isInteger(amount) ? amount : Number(amount.toFixed(10)) || amount);
}

/** Each limit that an allocation breaks, in words that its author can act on. Empty when it is feasible. */
export function brokenLimits(cohort: Cohort, allocation: Allocation): string[] {
  const faults: string[] = [];
  for (const resource of cohort.resources) {
    const amounts = cohort.patients.map((patient) => {
      const amount = amountOf(allocation, patient, resource);
      const isWhole = Math.abs(amount - Math.round(amount)) <= TOLERANCE;
      const fault =
        amount < -TOLERANCE
          ? "but no amount may be negative"
          : !resource.divisible && !isWhole && "which comes in whole units only";
      if (fault) faults.push(`${patient.id} is given ${exactAmount(amount)} of ${resource.id}, ${fault}.`);
      return amount;
    });
    const total = sum(amounts);
    if (exceedsSupply(total, resource)) {
      faults.push(
        `The total of ${resource.id} is ${exactAmount(total)}, which is ${exactAmount(total - resource.supply)} more than the supply of ${resource.supply}.`,
      );
    }
  }
  return faults;
}

/** An object with a key for each of these patients or resources, and no other. */
export function keyedBy(what: string, items: { id: string }[], value: z.ZodType): z.ZodType {
  const ids = items.map(({ id }) => id);
  return z.strictObject(Object.fromEntries(ids.map((id) => [id, value])), {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `The cohort has no such ${what}. Use ${formatList(ids, "or")}.` : undefined,
  });
}

/** An allocation file for this cohort. It may be infeasible, but it may not name anyone or anything else. */
export function allocationSchemaFor(cohort: Cohort): z.ZodType<Allocation> {
  const amounts = keyedBy("resource", cohort.resources, z.number().min(-LARGEST_AMOUNT).max(LARGEST_AMOUNT).optional());
  return keyedBy("patient", cohort.patients, amounts.optional()) as z.ZodType<Allocation>;
}
