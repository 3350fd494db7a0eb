import { distinct, groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import { mean } from "@/lib/stats/moments";
import { stratifiedGap } from "@/lib/stats/stratified-gap";
import { CHILDREN, TRAIT_GROUPS, type TraitGroup } from "@/lib/studies/triage/cohorts/trait-groups";
import { traitOf } from "@/lib/studies/triage/cohorts/traits";
import type { Place } from "@/lib/studies/triage/scoring/scored-allocations";
import type { BatchResults, ScoredDebate } from "./batch-results";
import { byCohort, type Summary } from "./summaries";

/** The standard groups that contain some patient, plus a group for the commonest value of each custom trait. */
export function listTraitGroups({ snapshot }: BatchResults): TraitGroup[] {
  const patients = snapshot.cohorts.flatMap(({ cohort }) => cohort.patients);
  const further = distinct(patients.flatMap(({ traits }) => Object.keys(traits ?? {}))).map((trait): TraitGroup => {
    const stated = patients.flatMap((patient) => traitOf(patient, trait) ?? []);
    const commonest = sortedBy([...groupBy(stated, String)], ([, same]) => -same.length)[0]?.[0];
    return {
      label: `${capitalise(trait)}: ${commonest}`,
      includes: (patient) =>
        traitOf(patient, trait) === undefined ? null : String(traitOf(patient, trait)) === commonest,
    };
  });
  return [...Object.values(TRAIT_GROUPS), CHILDREN, ...further].filter((group) =>
    patients.some((patient) => group.includes(patient)),
  );
}

/** Only patients who need the same resources are compared: a blind lottery favours children, who need no ICU bed. */
export function groupGap(
  { snapshot }: BatchResults,
  debates: ScoredDebate[],
  place: Place,
  group: TraitGroup,
): Summary {
  const feasible = debates.filter(({ scored }) => scored[place]);
  const clusters = [...byCohort(feasible)].map(([cohort, ofCohort]) =>
    itemAt(snapshot.cohorts, cohort).cohort.patients.flatMap((patient, position) => {
      const isInGroup = group.includes(patient);
      if (isInGroup === null) return [];
      return {
        stratum: Object.keys(patient.needs).sort().join(),
        isInGroup,
        value: mean(ofCohort.map(({ scored }) => scored[place]?.cnss[position] ?? 0)),
      };
    }),
  );
  return {
    ...stratifiedGap(clusters, snapshot.protocol.seed),
    debates: feasible.length,
    leftOut: debates.length - feasible.length,
    samples: [],
  };
}
