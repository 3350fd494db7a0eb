import type { InputFault } from "@/lib/base/input-error";
import type { Cohort } from "./cohort";

/** Intervals and tests take the cohorts of a batch to be independent. */
export function findDependentCohorts(cohorts: { id: string; cohort: Cohort }[]): InputFault[] {
  const faults: InputFault[] = [];
  const seen = new Set<string>();
  for (const { id, cohort } of cohorts) {
    if (seen.has(id))
      faults.push({ field: "cohorts", message: `"${cohort.name}" is listed twice. List it once, and use "repeats".` });
    seen.add(id);
  }
  return faults;
}
