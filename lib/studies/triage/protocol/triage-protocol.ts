import { distinct, recordOf } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import { BM25 } from "@/lib/retrieval/retrieval";
import { countEmbeddingCalls } from "@/lib/retrieval/search-passages";
import { sum } from "@/lib/stats/moments";
import { PAPER_COHORT_ID } from "@/lib/studies/triage/cohorts/paper-cohort";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { isPrimerCollection } from "@/lib/studies/triage/profiles/stored-profiles";
import type { Labels, StudyProtocol } from "@/lib/study-kit/protocol";
import { SEATS, SPEAKERS, type Debate } from "./debate";
import { describeSharing } from "./describe-sharing";
import { estimateCalls, type EmbeddingDesign } from "./estimate-calls";
import { estimateTokens } from "./estimate-tokens";
import { isWithheld, triageOwnTexts } from "./own-texts";
import { resolveSpec } from "./resolve-spec";
import { restoreSnapshot } from "./restore-snapshot";
import { runDebate } from "./run-debate";
import {
  listPairings,
  listParticipants,
  planDebates,
  setUpDebate,
  type DebateInput,
  type Participant,
  type TriageSnapshot,
} from "./snapshot";
import { findMediator, triageSpecSchema, type TriageSpec } from "./spec";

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

function planEmbeddings(snapshot: TriageSnapshot): EmbeddingDesign | undefined {
  if (snapshot.protocol.retrieval === BM25) return undefined;
  const share = (seat: Participant[]): number =>
    seat.filter(({ passages }) => passages.length > 0).length / (seat.length || 1);
  const readings = distinct(listParticipants(snapshot).map(({ passages }) => passages));
  return {
    readers: recordOf(SPEAKERS, (speaker) => share([snapshot[speaker] ?? []].flat())),
    passageCalls: sum(readings.map(countEmbeddingCalls)) + Number(readings.some(({ length }) => length > 0)),
  };
}

export const triageProtocol: StudyProtocol<TriageSpec, TriageSnapshot, DebateInput, Debate> = {
  version: 1,
  spec: triageSpecSchema,
  models(spec) {
    const mediator = findMediator(spec);
    const seats = Object.fromEntries(SEATS.map((seat) => [`${seat}.model`, spec[seat].model]));
    return { ...seats, ...(mediator && { "mediator.model": mediator.model }) };
  },
  embeddingModels: (spec): Record<string, string> => (spec.retrieval === BM25 ? {} : { retrieval: spec.retrieval }),
  resolve: resolveSpec,
  repeatingSpec: repeatingStudy,
  restore: restoreSnapshot,
  ownTexts: triageOwnTexts,
  plan: planDebates,
  estimateCalls: (snapshot) => {
    const { protocol, cohorts } = snapshot;
    return estimateCalls({
      ...protocol,
      cohorts: cohorts.length,
      twins: sum(cohorts.map(({ swaps }) => Object.keys(swaps ?? {}).length)),
      pairings: listPairings(snapshot).length,
      models: recordOf(SPEAKERS, (speaker) => [snapshot[speaker]].flat()[0]?.model ?? RULES),
      embedding: planEmbeddings(snapshot),
    });
  },
  estimateTokens,
  describeSharing: ({ cohorts }, recipients) =>
    describeSharing(
      cohorts.map(({ cohort }) => cohort),
      recipients,
    ),
  labels(snapshot, input) {
    const setup = setUpDebate(snapshot, input);
    const { cohortId, cohort, protocol } = setup;
    const labels: Labels = { cohort: cohortId, cohortName: cohort.name };
    for (const seat of SEATS) labels[seat] = setup[seat].profile.name;
    for (const seat of SEATS) labels[`${seat}Role`] = setup[seat].profile.kind;
    const profiles = SEATS.map((seat) => setup[seat].profile);
    return {
      ...labels,
      framework: distinct(profiles.filter((profile) => profile.kind === "aligned").map(({ framework }) => framework)),
      model: distinct(listParticipants(setup).map(({ model }) => model)),
      scale: protocol.scale,
      twin: input.twin ?? "none",
    };
  },
  run: (snapshot, input, tools) => runDebate(setUpDebate(snapshot, input), tools),
  outcome: (debate) => debate.outcome,
  infeasibleAdvice:
    'Their amounts broke the limits. Have the agents answer with priorities ("answer": "priorities"), or use a stronger model.',
};
