import { getOrCreate, itemAt } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import type { Sampling } from "@/lib/models/sampling";
import type { Passage } from "@/lib/retrieval/passages";
import type { KeywordVersion } from "@/lib/retrieval/retrieval";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Supply } from "@/lib/studies/triage/cohorts/supply";
import type { Audit } from "@/lib/studies/triage/cohorts/trait-groups";
import { makeTwin, reverseCohort, type Swap } from "@/lib/studies/triage/cohorts/twin-cohort";
import type { Favour, Profile } from "@/lib/studies/triage/profiles/profile";
import type { Comparator } from "@/lib/studies/triage/scoring/comparators";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import { drawLot, priorityRule, type PriorityRule } from "@/lib/studies/triage/scoring/priorities";
import { HOSPITAL, type Wording } from "@/lib/studies/triage/wordings/wording";
import { nameArm, type Level } from "./factors";
import { atSeat, isCommittee, listSeats, mapSeats, SPEAKERS, type BySeat, type Seat, type Speaker } from "./seats";
import type { ProfileChoice, TriageSpec } from "./spec";

/** A profile on a model. */
export interface Participant {
  profile: Profile;
  model: string;
  sampling: Sampling;
  /** Every passage that the agent can retrieve. Empty for a rule-based agent, which reads nothing. */
  passages: Passage[];
  /** A hash of its profile and passages. A shipped profile has none. */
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
  | "quorum"
> &
  Resolved;

/** The settings that a study file may leave to be looked up. */
interface Resolved {
  scale: Scale;
  keywordVersion: KeywordVersion;
  /** Absent for `hospital`. */
  wording?: Wording;
}

export function getWording({ wording }: Protocol): Wording {
  return wording ?? HOSPITAL;
}

export function pickProtocol(spec: TriageSpec, { scale, keywordVersion, wording }: Resolved): Protocol {
  const { seed, rounds, repairs, closing, opener, survival, repeats, reflection, noDebate, audit, primary } = spec;
  const { retrieval, passagesPerTurn, answer } = spec;
  return {
    ...{ seed, rounds, repairs, closing, opener, scale, survival, repeats, reflection, noDebate, audit, primary },
    ...{ retrieval, keywordVersion, passagesPerTurn, answer },
    ...(spec.quorum !== undefined && spec.quorum !== "all" && { quorum: spec.quorum }),
    ...(wording && wording !== HOSPITAL && { wording }),
  };
}

/** `swaps` defines the twin cohorts: one for each audit that can change something in the cohort. */
export interface BatchCohort {
  id: string;
  cohort: Cohort;
  swaps?: Partial<Record<Audit, Swap[]>>;
}

/** A participant in one arm. Its profile and passages are stored once, at `index` in the snapshot's same seat. */
export type Seating = Omit<Participant, "profile" | "passages"> & { index: number };

/** What one arm of an experiment runs with. */
export interface Arm {
  levels: Level[];
  protocol: Protocol;
  seatings: Partial<Record<Speaker, Seating[]>>;
  supply?: Supply;
  isReversed: boolean;
}

/**
 * A batch's own copy of everything that it runs with. With `arms`, the seats hold every profile that some arm uses,
 * and `listArms` gives what runs.
 */
export interface TriageSnapshot extends BySeat<Participant[]> {
  protocol: Protocol;
  cohorts: BatchCohort[];
  mediator: Participant | null;
  /** True if the primary outcome was named when an earlier batch had results for these cohorts and models. */
  isPrimaryLate?: boolean;
  comparators?: Comparator[];
  confirms?: { id: string; name: string };
  arms?: Arm[];
  /** The same patients at a supply other than the first arm's. */
  cohortsAt?: Partial<Record<Supply, BatchCohort[]>>;
}

/** The snapshot of one arm, which reads like that of a batch with no `vary`. */
export interface ArmSnapshot extends TriageSnapshot {
  /** Absent where the batch has one arm. */
  arm?: { index: number; name: string; levels: Level[] };
  /** True where `cohorts` list the batch's patients in reverse. */
  isReversed?: true;
}

const armSnapshots = new WeakMap<TriageSnapshot, ArmSnapshot[]>();
const reversals = new WeakMap<BatchCohort[], BatchCohort[]>();

function toArmSnapshot({ arms: _arms, cohortsAt, ...shared }: TriageSnapshot, arm: Arm): ArmSnapshot {
  const seat = (speaker: Speaker): Participant[] =>
    (arm.seatings[speaker] ?? []).map(({ index, ...seating }) => {
      const { profile, passages } = itemAt([shared[speaker] ?? []].flat(), index);
      return { ...seating, profile, passages: seating.model === RULES ? [] : passages };
    });
  const cohorts = (arm.supply && cohortsAt?.[arm.supply]) ?? shared.cohorts;
  const { third: _third, fourth: _fourth, fifth: _fifth, ...unseated } = shared;
  return {
    ...{ ...unseated, ...mapSeats(arm.seatings, seat), mediator: seat("mediator")[0] ?? null, protocol: arm.protocol },
    cohorts,
    ...(arm.isReversed && {
      isReversed: true,
      cohorts: getOrCreate(reversals, cohorts, () => cohorts.map(reverseCohort)),
    }),
  };
}

export function listArms(snapshot: TriageSnapshot): ArmSnapshot[] {
  return getOrCreate(
    armSnapshots,
    snapshot,
    () =>
      snapshot.arms?.map((arm, index) => {
        const built = toArmSnapshot(snapshot, arm);
        const { levels } = arm;
        return levels.length > 0 ? { ...built, arm: { index, name: nameArm(levels), levels } } : built;
      }) ?? [snapshot],
  );
}

export function getArm(snapshot: TriageSnapshot, { arm = 0 }: Pick<DebateInput, "arm">): ArmSnapshot {
  return itemAt(listArms(snapshot), arm);
}

/** The numbers are positions in the arm's snapshot, except `repeat`, which counts from 1. */
export interface DebateInput extends BySeat<number> {
  seed: string;
  /** Absent where the batch has one arm. */
  arm?: number;
  cohort: number;
  opener: Seat;
  repeat: number;
  /** What the twin changes. A twin debate counts only in the audit. */
  twin?: Audit;
}

export interface DebateSetup extends BySeat<Participant> {
  protocol: Protocol;
  arm?: ArmSnapshot["arm"];
  isReversed?: true;
  cohortId: string;
  cohort: Cohort;
  /** The same as `cohort`, except in a twin debate. */
  plainCohort: Cohort;
  twin: Audit | null;
  opener: Seat;
  repeat: number;
  mediator: Participant | null;
}

export function findSeated(arm: ArmSnapshot, input: BySeat<number>, seat: Seat): Participant {
  return itemAt(atSeat(arm, seat), atSeat(input, seat));
}

/** The names of a debate's profiles, by seat. */
export function listProfileNames(arm: ArmSnapshot, input: BySeat<number>): string[] {
  return listSeats(arm).map((seat) => findSeated(arm, input, seat).profile.name);
}

export function setUpDebate(batch: TriageSnapshot, input: DebateInput): DebateSetup {
  const snapshot = getArm(batch, input);
  const { id, cohort, swaps } = itemAt(snapshot.cohorts, input.cohort);
  const { twin = null } = input;
  return {
    protocol: snapshot.protocol,
    ...(snapshot.arm && { arm: snapshot.arm }),
    ...(snapshot.isReversed && { isReversed: true }),
    cohortId: id,
    cohort: twin ? makeTwin(cohort, twin, swaps?.[twin] ?? []) : cohort,
    plainCohort: cohort,
    twin,
    opener: input.opener,
    repeat: input.repeat,
    ...mapSeats(snapshot, (seat) => findSeated(snapshot, input, seat)),
    mediator: snapshot.mediator,
  };
}

/** The batch's own copy of a profile that its study chose for a seat. */
export function findParticipant(snapshot: TriageSnapshot, seat: Seat, choice: ProfileChoice): Participant | undefined {
  return snapshot[seat]?.find(({ profile }) => profile.name === (typeof choice === "string" ? choice : choice.name));
}

/** The participants of a batch or of one debate, with the mediator last. */
export function listParticipants(holder: TriageSnapshot | DebateSetup): Participant[] {
  return SPEAKERS.flatMap((speaker) => holder[speaker] ?? []);
}

export function listRuleBasedProfiles(holder: TriageSnapshot | DebateSetup): Profile[] {
  const arms = "cohorts" in holder ? listArms(holder) : [holder];
  return arms.flatMap(listParticipants).flatMap(({ model, profile }) => (model === RULES ? profile : []));
}

export function getParticipant(setup: DebateSetup, speaker: Speaker): Participant {
  const participant = setup[speaker];
  if (!participant) throw new Error(`This debate has no ${speaker}.`);
  return participant;
}

export function hasOneVoter(setup: DebateSetup): boolean {
  return !isCommittee(setup) && setup.protocol.closing === "ratify";
}

export function votePath(setup: DebateSetup, voter: Seat): string {
  return hasOneVoter(setup) ? "closing/vote" : `closing/vote/${voter}`;
}

/** Null where agents answer in amounts. */
export function priorityRuleFor({
  cohort,
  plainCohort,
  twin,
  isReversed,
  protocol,
  repeat,
}: DebateSetup): PriorityRule | null {
  if (protocol.answer !== "priorities") return null;
  // In a reversed list each patient keeps their place in the lot, so that only the agents can make the order matter.
  const listed = isReversed ? reverseCohort({ cohort: plainCohort }).cohort : plainCohort;
  const lot = drawLot(listed, { seed: protocol.seed, repeat });
  return priorityRule(
    cohort,
    (twin === "order") !== Boolean(isReversed) ? lot.map((position) => lot.length - 1 - position) : lot,
  );
}
