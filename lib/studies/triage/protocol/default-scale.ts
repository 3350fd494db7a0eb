import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";

/** On the presence scale a crumb counts as a need met, so it is the default only where the amounts are not known. */
export function chooseScale(cohorts: Cohort[]): Scale {
  return cohorts.some(({ presenceOnly }) => presenceOnly) ? "presence" : "dose";
}
