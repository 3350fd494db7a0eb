import { recordOf } from "@/lib/base/collections";
import { PAPER_COHORT_ID } from "@/lib/studies/triage/cohorts/paper-cohort";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { isPrimerCollection } from "@/lib/studies/triage/profiles/stored-profiles";
import { SEATS } from "./debate";
import { isWithheld } from "./own-texts";
import type { Participant, TriageSnapshot } from "./snapshot";
import type { TriageSpec } from "./spec";

/** Inlines the passages of a user's collection, since another database lacks the collection and it may have changed. */
function portableProfile({ profile, passages }: Participant): Profile {
  if (profile.collection === undefined || isPrimerCollection(profile.collection) || isWithheld({ passages }))
    return profile;
  const { collection: _collection, documents: _documents, ...rest } = profile;
  return passages.length > 0 ? { ...rest, passages } : rest;
}

/** The study file that repeats a batch on any database: whole profiles, and whole cohorts unless a seed gives them. */
export function repeatingStudy(spec: TriageSpec, snapshot: TriageSnapshot): TriageSpec {
  const { protocol, cohorts, mediator } = snapshot;
  const isEverywhere = spec.cohorts.generate !== undefined || spec.cohorts.ids?.every((id) => id === PAPER_COHORT_ID);
  return {
    ...spec,
    scale: protocol.scale,
    cohorts: isEverywhere || spec.cohorts.inline ? spec.cohorts : { inline: cohorts.map(({ cohort }) => cohort) },
    ...recordOf(SEATS, (seat) => ({ ...spec[seat], profiles: snapshot[seat].map(portableProfile) })),
    ...(mediator && { mediator: { ...spec.mediator, profile: portableProfile(mediator) } }),
  };
}
