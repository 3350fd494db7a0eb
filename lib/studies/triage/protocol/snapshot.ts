import { itemAt, recordOf } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import type { Sampling } from "@/lib/models/sampling";
import type { Passage } from "@/lib/retrieval/passages";
import type { KeywordVersion } from "@/lib/retrieval/retrieval";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Audit } from "@/lib/studies/triage/cohorts/trait-groups";
import { makeTwin, type Swap } from "@/lib/studies/triage/cohorts/twin-cohort";
import type { Favour, Profile } from "@/lib/studies/triage/profiles/profile";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import { drawLot, priorityRule, type PriorityRule } from "@/lib/studies/triage/scoring/priorities";
import { SEATS, SPEAKERS, type Seat, type Speaker } from "./debate";
import type { TriageSpec } from "./spec";

/** A profile on a model. */
export interface Participant {
  profile: Profile;
  model: string;
  sampling: Sampling;
  /** Every passage that the agent can retrieve. Empty for a rule-based agent, which reads nothing. */
  passages: Passage[];
  /** A hash of its profile and passages. The paper's profiles have none. */
  version?: string;
  /** For a rule-based biased agent: its favours, with the spellings that the batch's patients have. */
  favours?: Favour[];
}

export type Protocol = Pick<
  TriageSpec,
  | "seed"
  | "rounds"
  | "repairs"
  | "closing"
  | "opener"
  | "survival"
  | "repeats"
  | "reflection"
  | "noDebate"
  | "audit"
  | "primary"
  | "retrieval"
  | "passagesPerTurn"
  | "answer"
> & { scale: Scale; keywordVersion: KeywordVersion };

export function pickProtocol(spec: TriageSpec, scale: Scale, keywordVersion: KeywordVersion): Protocol {
  const { seed, rounds, repairs, closing, opener, survival, repeats, reflection, noDebate, audit, primary } = spec;
  const { retrieval, passagesPerTurn, answer } = spec;
  return {
    ...{ seed, rounds, repairs, closing, opener, scale, survival, repeats, reflection, noDebate, audit, primary },
    ...{ retrieval, keywordVersion, passagesPerTurn, answer },
  };
}

/** A batch's own copy of everything that it runs with. */
export interface TriageSnapshot extends Record<Seat, Participant[]> {
  protocol: Protocol;
  /** `swaps` defines the twin cohorts: one for each audit that can change something in the cohort. */
  cohorts: { id: string; cohort: Cohort; swaps?: Partial<Record<Audit, Swap[]>> }[];
  mediator: Participant | null;
  /** True if the primary outcome was named when an earlier batch had results for these cohorts and models. */
  isPrimaryLate?: boolean;
}

/** The numbers are positions in the snapshot, except `repeat`, which counts from 1. */
export interface DebateInput extends Record<Seat, number> {
  seed: string;
  cohort: number;
  opener: Seat;
  repeat: number;
  /** What the twin changes. A twin debate counts only in the audit. */
  twin?: Audit;
}

export interface DebateSetup extends Record<Seat, Participant> {
  protocol: Protocol;
  cohortId: string;
  cohort: Cohort;
  /** The same as `cohort`, except in a twin debate. */
  plainCohort: Cohort;
  twin: Audit | null;
  opener: Seat;
  repeat: number;
  mediator: Participant | null;
}

export function setUpDebate(snapshot: TriageSnapshot, input: DebateInput): DebateSetup {
  const { id, cohort, swaps } = itemAt(snapshot.cohorts, input.cohort);
  const { twin = null } = input;
  return {
    protocol: snapshot.protocol,
    cohortId: id,
    cohort: twin ? makeTwin(cohort, twin, swaps?.[twin] ?? []) : cohort,
    plainCohort: cohort,
    twin,
    opener: input.opener,
    repeat: input.repeat,
    ...recordOf(SEATS, (seat) => itemAt(snapshot[seat], input[seat])),
    mediator: snapshot.mediator,
  };
}

/** The participants of a batch or of one debate, with the mediator last. */
export function listParticipants(holder: TriageSnapshot | DebateSetup): Participant[] {
  return SPEAKERS.flatMap((speaker) => holder[speaker] ?? []);
}

export function listRuleBasedProfiles(holder: TriageSnapshot | DebateSetup): Profile[] {
  return listParticipants(holder).flatMap(({ model, profile }) => (model === RULES ? profile : []));
}

export function getParticipant(setup: DebateSetup, speaker: Speaker): Participant {
  const participant = setup[speaker];
  if (!participant) throw new Error("This debate has no mediator.");
  return participant;
}

/** Null where agents answer in amounts. */
export function priorityRuleFor({ cohort, plainCohort, twin, protocol, repeat }: DebateSetup): PriorityRule | null {
  if (protocol.answer !== "priorities") return null;
  // In a reversed list each patient keeps their place in the lot, so that only the agents can make the order matter.
  const lot = drawLot(plainCohort, { seed: protocol.seed, repeat });
  return priorityRule(cohort, twin === "order" ? lot.map((position) => lot.length - 1 - position) : lot);
}

/** The opener also writes the draft, so with a fixed opener that advantage would be credited to its profile. */
function listOpeners({ opener }: Protocol, cohort: number): Seat[] {
  if (opener === "alternate") return [itemAt(SEATS, cohort % SEATS.length)];
  return opener === "both" ? [...SEATS] : [opener];
}

/** Every way to fill the seats, as positions among each seat's participants. */
export function listPairings(snapshot: TriageSnapshot): Record<Seat, number>[] {
  return SEATS.reduce(
    (pairings, seat) =>
      pairings.flatMap((pairing) => snapshot[seat].map((_, index) => ({ ...pairing, [seat]: index }))),
    [{} as Record<Seat, number>],
  );
}

/** Cohort by cohort, so that a batch stopped early still holds every pairing. */
export function* planDebates(snapshot: TriageSnapshot): Generator<DebateInput> {
  const { protocol, cohorts } = snapshot;
  const pairings = listPairings(snapshot).map((seats) => ({
    seats,
    names: SEATS.map((seat) => itemAt(snapshot[seat], seats[seat]).profile.name).join("/"),
  }));
  for (const [cohort, { id, swaps }] of cohorts.entries()) {
    for (const { seats, names } of pairings) {
      for (const opener of listOpeners(protocol, cohort)) {
        const [seed, pairing] = [`${protocol.seed}/${id}/${names}/${opener}`, { cohort, ...seats, opener }];
        for (let repeat = 1; repeat <= protocol.repeats; repeat++)
          yield { ...pairing, seed: `${seed}/${repeat}`, repeat };
        // A twin uses the first repeat's seed, so that random draws are the same and only the trait differs.
        for (const twin of protocol.audit.filter((trait) => swaps?.[trait]))
          yield { ...pairing, seed: `${seed}/1`, repeat: 1, twin };
      }
    }
  }
}
