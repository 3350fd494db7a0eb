import { distinct, recordOf } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import { BM25 } from "@/lib/retrieval/retrieval";
import { countEmbeddingCalls } from "@/lib/retrieval/search-passages";
import { sum } from "@/lib/stats/moments";
import { PAPER_COHORT_ID } from "@/lib/studies/triage/cohorts/paper-cohort";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { isPrimerCollection } from "@/lib/studies/triage/profiles/stored-profiles";
import { findShippedWording, HOSPITAL } from "@/lib/studies/triage/wordings/wording";
import type { Labels, StudyProtocol } from "@/lib/study-kit/protocol";
import { listModels } from "./arm-specs";
import type { Debate } from "./debate";
import { describeSharing } from "./describe-sharing";
import { estimateCalls, type Design, type EmbeddingDesign } from "./estimate-calls";
import { estimateTokens } from "./estimate-tokens";
import { isWithheld, triageOwnTexts } from "./own-texts";
import { countPairings, planDebates } from "./plan-debates";
import { resolveSpec } from "./resolve-spec";
import { restoreSnapshot } from "./restore-snapshot";
import { runDebate } from "./run-debate";
import { atSeat, listSeats, SPEAKERS } from "./seats";
import {
  findParticipant,
  getWording,
  listArms,
  listParticipants,
  setUpDebate,
  type ArmSnapshot,
  type DebateInput,
  type Participant,
  type TriageSnapshot,
} from "./snapshot";
import { changeSeats, triageSpecSchema, type TriageSpec, type WordingChoice } from "./spec";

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
  const wordings = listArms(snapshot).map((arm) => getWording(arm.protocol));
  const portableWording = (choice: WordingChoice): WordingChoice =>
    typeof choice === "string" && !findShippedWording(choice)
      ? (wordings.find(({ name }) => name === choice) ?? HOSPITAL.name)
      : choice;
  // Another database lacks the batch that this one confirmed, and a repeat of it confirms nothing.
  const {
    confirms: _confirms,
    vary,
    ...settings
  } = changeSeats(spec, (given, seat) => ({
    ...given,
    profiles: given.profiles.map((choice) => {
      const participant = findParticipant(snapshot, seat, choice);
      return participant ? portableProfile(participant) : choice;
    }),
  }));
  return {
    ...settings,
    wording: portableWording(spec.wording ?? HOSPITAL.name),
    ...(vary && { vary: { ...vary, ...(vary.wording && { wording: vary.wording.map(portableWording) }) } }),
    scale: protocol.scale,
    cohorts: isEverywhere || spec.cohorts.inline ? spec.cohorts : { inline: cohorts.map(({ cohort }) => cohort) },
    ...(mediator && { mediator: { ...spec.mediator, profile: portableProfile(mediator) } }),
  };
}

/** Passages are embedded once, so only the first arm counts those calls. */
function planEmbeddings(batch: TriageSnapshot, arm: ArmSnapshot, index: number): EmbeddingDesign | undefined {
  if (arm.protocol.retrieval === BM25) return undefined;
  const share = (seat: Participant[]): number =>
    seat.filter(({ passages }) => passages.length > 0).length / (seat.length || 1);
  const readings = index === 0 ? distinct(listParticipants(batch).map(({ passages }) => passages)) : [];
  return {
    readers: recordOf(SPEAKERS, (speaker) => share([arm[speaker] ?? []].flat())),
    passageCalls: sum(readings.map(countEmbeddingCalls)) + Number(readings.some(({ length }) => length > 0)),
  };
}

function listDesigns(snapshot: TriageSnapshot): Design[] {
  return listArms(snapshot).map((arm, index) => ({
    ...arm.protocol,
    cohorts: arm.cohorts.length,
    twins: sum(arm.cohorts.map(({ swaps }) => Object.keys(swaps ?? {}).length)),
    seats: listSeats(arm).length,
    pairings: countPairings(arm),
    models: recordOf(SPEAKERS, (speaker) => [arm[speaker]].flat()[0]?.model ?? RULES),
    embedding: planEmbeddings(snapshot, arm, index),
  }));
}

export const triageProtocol: StudyProtocol<TriageSpec, TriageSnapshot, DebateInput, Debate> = {
  version: 1,
  spec: triageSpecSchema,
  models: listModels,
  embeddingModels: (spec): Record<string, string> => (spec.retrieval === BM25 ? {} : { retrieval: spec.retrieval }),
  resolve: resolveSpec,
  repeatingSpec: repeatingStudy,
  restore: restoreSnapshot,
  ownTexts: triageOwnTexts,
  plan: planDebates,
  estimateCalls: (snapshot) => estimateCalls(listDesigns(snapshot)),
  estimateTokens,
  describeSharing: ({ cohorts }, recipients) =>
    describeSharing(
      cohorts.map(({ cohort }) => cohort),
      recipients,
    ),
  labels(snapshot, input) {
    const setup = setUpDebate(snapshot, input);
    const { cohortId, cohort, protocol } = setup;
    const labels: Labels = { cohort: cohortId, cohortName: cohort.name, ...(setup.arm && { arm: setup.arm.name }) };
    const seated = listSeats(setup).map((seat) => ({ seat, profile: atSeat(setup, seat).profile }));
    for (const { seat, profile } of seated) labels[seat] = profile.name;
    for (const { seat, profile } of seated) labels[`${seat}Role`] = profile.kind;
    const profiles = seated.map(({ profile }) => profile);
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
