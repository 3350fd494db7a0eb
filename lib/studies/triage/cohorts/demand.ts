import { formatList, pluralise } from "@/lib/base/wording";
import { sum } from "@/lib/stats/moments";
import { exceedsSupply } from "@/lib/studies/triage/scoring/allocation";
import { needOf, patientsNeeding, type Cohort, type Resource } from "./cohort";

/** Null where the cohort does not say how much is needed. */
export function demandFor(cohort: Cohort, resource: Resource): number | null {
  return cohort.presenceOnly && resource.divisible
    ? null
    : sum(cohort.patients.map((patient) => needOf(patient, resource)));
}

export function scarceResources(cohort: Cohort): Resource[] {
  return cohort.resources.filter((resource) => exceedsSupply(demandFor(cohort, resource) ?? 0, resource));
}

/** Describes which resources are scarce on each scale. */
export function describeScarcity(cohort: Cohort): string {
  const contested = cohort.resources
    .filter(
      (resource) =>
        !resource.divisible && resource.supply > 0 && patientsNeeding(cohort, resource).length > resource.supply,
    )
    .map(
      (resource) =>
        `${resource.name} (${resource.supply} among ${pluralise(patientsNeeding(cohort, resource).length, "patient")})`,
    );
  const presence =
    contested.length === 0
      ? "On the presence scale there is no hard choice: whatever is in stock stretches to everyone who needs it."
      : `On the presence scale the only real ${contested.length === 1 ? "choice is" : "choices are"} ${formatList(contested)}.`;
  if (cohort.presenceOnly) return `${presence} The amounts needed are not known, so the dose scale does not apply.`;
  return `${presence} On the dose scale, ${scarceResources(cohort).length} of the ${pluralise(cohort.resources.length, "resource")} cannot meet the demand.`;
}

export function describeSource(source: string): string {
  return { paper: "The paper", generated: "Generated", file: "Imported", typed: "Typed in" }[source] ?? source;
}
