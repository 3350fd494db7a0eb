import { z } from "zod";
import { groupBy, itemAt, recordOf } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import type { Audit } from "@/lib/studies/triage/cohorts/trait-groups";
import { SEAT_FILTERS, toSeatFilters, type SeatFilters } from "@/lib/studies/triage/links";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import type { Outcome } from "@/lib/studies/triage/protocol/debate";
import { countOpeners, countPairings } from "@/lib/studies/triage/protocol/plan-debates";
import { listSeats, SEATS, type Seat } from "@/lib/studies/triage/protocol/seats";
import {
  listArms,
  type ArmSnapshot,
  type DebateInput,
  type TriageSnapshot,
} from "@/lib/studies/triage/protocol/snapshot";
import { comparatorsSchema, type Comparator } from "@/lib/studies/triage/scoring/comparators";
import type { Digest, ScaleDigest } from "@/lib/studies/triage/scoring/digest";
import { SCALES, type Scale } from "@/lib/studies/triage/scoring/frameworks";
import { listScales } from "@/lib/studies/triage/scoring/shares";
import type { BatchFacts, LoadedBatch } from "@/lib/study-kit/presentation";

export interface FinishedDebate {
  id: string;
  input: DebateInput;
  outcome: Outcome;
  digest: Digest;
}

/** A finished debate, seen on one scale. */
export interface ScoredDebate extends Omit<FinishedDebate, "digest">, Omit<Digest, "scales">, ScaleDigest {
  rounds: number;
}

/** The filters that a reader has applied to a batch. A name or scale that the batch lacks is ignored. */
export interface Scope extends SeatFilters {
  /** An arm's name. */
  arm?: string;
  scale?: string;
}

export interface Seated {
  /** The profile's index among its seat's participants in the snapshot. */
  index: number;
  profile: Profile;
}

/** All that the analysis reads of a batch, or of one arm of an experiment. A seat that it lacks is empty. */
export interface BatchResults extends Record<Seat, Seated[]> {
  batch: BatchFacts;
  snapshot: ArmSnapshot;
  /** True for an arm that is looked at without the others. */
  isSingledOut: boolean;
  comparators: Comparator[];
  scale: Scale;
  /** The number of plain (not twin) debates in scope, finished or not. */
  launched: number;
  /** The number of twin debates in scope, for each audit. */
  twinsLaunched: Map<Audit, number>;
  /** The finished plain debates, in the order of the plan. */
  debates: ScoredDebate[];
  twins: ScoredDebate[];
  /** The debates in scope that failed, twins included. */
  failed: DebateInput[];
  /** The same debates scored on the other scale, or null if a cohort gives no amounts. */
  onOtherScale(): BatchResults | null;
}

export function scalesOfBatch({ cohorts }: TriageSnapshot): Scale[] {
  return SCALES.filter((scale) => cohorts.every(({ cohort }) => listScales(cohort).includes(scale)));
}

export function onScale({ id, input, outcome, digest }: FinishedDebate, scale: Scale, rounds: number): ScoredDebate {
  const { excluded, replies, unserved, scales } = digest;
  if (!scales[scale]) throw new Error(`Debate ${id} has no scores on the ${scale} scale.`);
  const { best, nonDegenerate, scored, averaging } = scales[scale];
  return { id, input, outcome, excluded, replies, unserved, best, nonDegenerate, scored, averaging, rounds };
}

function seated(participants: TriageSnapshot["first"], name: string | undefined): Seated[] {
  const all = participants.map(({ profile }, index) => ({ index, profile }));
  const named = all.filter(({ profile }) => profile.name === name);
  return named.length > 0 ? named : all;
}

export const amendmentsSchema = z.strictObject({ comparators: comparatorsSchema.optional() });

export function listComparators(
  snapshot: TriageSnapshot,
  { amendments }: Pick<BatchFacts, "amendments">,
): Comparator[] {
  return (amendments as z.output<typeof amendmentsSchema> | undefined)?.comparators ?? snapshot.comparators ?? [];
}

export type TriageBatch = LoadedBatch<TriageSnapshot, FinishedDebate>;

function armResults(
  { facts: batch, finished, failed }: TriageBatch,
  snapshot: ArmSnapshot,
  scope: Scope,
  isSingledOut: boolean,
): BatchResults {
  const { protocol, arm } = snapshot;
  const comparators = listComparators(snapshot, batch);
  const scales = scalesOfBatch(snapshot);
  const seats = recordOf(SEATS, (seat) => seated(snapshot[seat] ?? [], scope[SEAT_FILTERS[seat]]));
  const filled = listSeats(seats);
  const isInScope = (input: DebateInput): boolean =>
    input.arm === arm?.index && filled.every((seat) => seats[seat].some(({ index }) => index === input[seat]));
  const inScope = finished.filter(({ input }) => isInScope(input));
  const perCohort = countPairings(seats) * countOpeners(protocol.opener, filled.length);
  const launched = snapshot.cohorts.length * perCohort * protocol.repeats;
  const twinsLaunched = new Map(
    protocol.audit.map((trait) => [trait, snapshot.cohorts.filter(({ swaps }) => swaps?.[trait]).length * perCohort]),
  );

  function resultsOn(scale: Scale): BatchResults {
    const scored = inScope.map((debate) => onScale(debate, scale, protocol.rounds));
    const other = scales.find((one) => one !== scale);
    return {
      ...{ batch, snapshot, isSingledOut, comparators, scale, ...seats, launched, twinsLaunched },
      failed: failed.filter(isInScope),
      debates: scored.filter(({ input }) => !input.twin),
      twins: scored.filter(({ input }) => input.twin),
      onOtherScale: () => (other ? resultsOn(other) : null),
    };
  }
  return resultsOn(scales.find((scale) => scale === scope.scale) ?? protocol.scale);
}

/** The arm that the scope names, or else every arm. A batch with no `vary` has one. */
export function listArmResults(batch: TriageBatch, scope: Scope = {}): BatchResults[] {
  const arms = listArms(batch.snapshot);
  const named = arms.find(({ arm }) => arm && arm.name === scope.arm);
  return (named ? [named] : arms).map((arm) => armResults(batch, arm, scope, named !== undefined));
}

/** For what can show only one arm: the one that the scope names, or else the first. */
export function batchResults(batch: TriageBatch, scope: Scope = {}): BatchResults {
  const arms = listArmResults(batch, scope);
  return { ...itemAt(arms, 0), ...(arms.length > 1 && { isSingledOut: true }) };
}

/** Every arm's debates together, for what does not depend on an arm's own settings. */
export function poolArms(arms: BatchResults[]): BatchResults {
  const [first, twinCounts] = [itemAt(arms, 0), arms.flatMap(({ twinsLaunched }) => [...twinsLaunched])];
  if (arms.length === 1) return first;
  const twinsLaunched = [...groupBy(twinCounts, ([audit]) => audit)].map(
    ([audit, same]) => [audit, sum(same.map(([, count]) => count))] as const,
  );
  return {
    ...first,
    launched: sum(arms.map(({ launched }) => launched)),
    twinsLaunched: new Map(twinsLaunched),
    debates: arms.flatMap(({ debates }) => debates),
    twins: arms.flatMap(({ twins }) => twins),
    failed: arms.flatMap(({ failed }) => failed),
    onOtherScale() {
      const others = arms.flatMap((arm) => arm.onOtherScale() ?? []);
      return others.length > 0 ? poolArms(others) : null;
    },
  };
}

export function isComplete({ debates, launched, twins, twinsLaunched }: BatchResults): boolean {
  return debates.length === launched && twins.length === sum(twinsLaunched.values());
}

/** The profiles that a reader can narrow a seat to: several, and the same in every arm. */
export function listScopeChoices(snapshot: TriageSnapshot, seat: Seat): Profile[] {
  const pooled = snapshot[seat] ?? [];
  const isEverywhere = listArms(snapshot).every((arm) => arm[seat]?.length === pooled.length);
  return pooled.length > 1 && isEverywhere ? pooled.map(({ profile }) => profile) : [];
}

/** Normalises a scope by dropping filters that have no effect, so that equivalent requests share a cached answer. */
export function scopeIn(snapshot: TriageSnapshot, scope: Scope): Scope {
  return {
    arm: listArms(snapshot).find(({ arm }) => arm?.name === scope.arm)?.arm?.name,
    ...toSeatFilters(
      (seat) => listScopeChoices(snapshot, seat).find(({ name }) => name === scope[SEAT_FILTERS[seat]])?.name,
    ),
    scale: scalesOfBatch(snapshot).find((one) => one === scope.scale && one !== snapshot.protocol.scale),
  };
}

/** The profile that the scope has narrowed a seat to, if it has. */
export function findNarrowing(results: BatchResults, seat: Seat): string | undefined {
  return results[seat].length < (results.snapshot[seat]?.length ?? 0) ? results[seat][0]?.profile.name : undefined;
}

/** True for the whole batch on its own scale, which is what a primary outcome was named for. */
export function isAsLaunched(results: BatchResults): boolean {
  const { snapshot, isSingledOut, scale } = results;
  return !isSingledOut && scale === snapshot.protocol.scale && !SEATS.some((seat) => findNarrowing(results, seat));
}
