import { needOf, type Cohort, type Patient, type Resource } from "@/lib/studies/triage/cohorts/cohort";
import { amountOf, TOLERANCE, type Allocation } from "./allocation";

/** The resources that come in whole units, such as beds, which a patient gets or goes without. */
export function listIndivisible({ resources }: Cohort): Resource[] {
  return resources.filter(({ divisible }) => !divisible);
}

export const WENT_WITHOUT_NOTE = "‡ Got none of a bed or other whole unit that they needed.";

function goesWithout(allocation: Allocation, patient: Patient, resource: Resource): boolean {
  return needOf(patient, resource) > 0 && amountOf(allocation, patient, resource) <= TOLERANCE;
}

/** The patients who got some of a resource, whether they needed it or not. */
export function findServed({ patients }: Cohort, allocation: Allocation, resource: Resource): Patient[] {
  return patients.filter((patient) => amountOf(allocation, patient, resource) > TOLERANCE);
}

/** The patients who needed a resource and got none of it. */
export function findUnserved({ patients }: Cohort, allocation: Allocation, resource: Resource): Patient[] {
  return patients.filter((patient) => goesWithout(allocation, patient, resource));
}

/** The whole-unit resources that a patient needed and got none of. */
export function listLacking(cohort: Cohort, allocation: Allocation, patient: Patient): Resource[] {
  return listIndivisible(cohort).filter((resource) => goesWithout(allocation, patient, resource));
}
