import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";

/** The presence scale counts any amount as a need met, so it is the default only if the amounts needed are unknown. */
export function chooseScale(cohorts: Cohort[]): Scale {
  return cohorts.some(({ presenceOnly }) => presenceOnly) ? "presence" : "dose";
}
