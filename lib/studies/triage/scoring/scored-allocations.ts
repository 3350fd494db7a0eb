import { itemAt } from "@/lib/base/collections";
import {
  listLastTurns,
  type Closing,
  type ClosingTurns,
  type DebateRecord,
  type Turn,
} from "@/lib/studies/triage/protocol/debate";
import { SEATS, type Seat } from "@/lib/studies/triage/protocol/seats";
import type { DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import type { Allocation } from "./allocation";
import type { Digest } from "./digest";
import type { Priorities } from "./priorities";
import { scoreAllocation, type Scores } from "./score-allocation";

export type Series = Seat | "joint";
export const SERIES = [...SEATS, "joint"] as const;

export const EXCLUSION_WORDS: Record<string, string> = {
  infeasible: "infeasible",
  unreadable: "unreadable",
  "cut-off": "cut off",
  refused: "refused",
  blocked: "blocked by a filter",
  impasse: "impasse",
  "no-joint": "no valid closing",
};

/** One allocation of a debate, or the place where one should have been. */
export interface ScoredAllocation {
  series: Series;
  /** `control` is the joint allocation of the no-debate control. */
  stage: "solo" | "round" | "joint" | "reflection" | "control";
  /** 0 for a solo, then the round, and one more for the joint allocation. */
  point: number;
  final: boolean;
  /** The turn that proposed this allocation. Null for a joint allocation that nobody drafted. */
  turn: Turn | null;
  allocation: Allocation | null;
  priorities: Priorities | undefined;
  scores: Scores | null;
  excluded: string | null;
}

/** Undefined for a midpoint, and for an agreement in which different priorities gave the same amounts. */
export function jointPriorities(
  { outcome, joint, draft, options, winner }: ClosingTurns & Partial<Closing>,
  turnsBefore: Turn[],
): Priorities | undefined {
  if (winner !== undefined) return options?.[winner]?.priorities;
  if (outcome !== "agreed") return joint ? draft?.priorities : undefined;
  const [first, ...others] = listLastTurns(turnsBefore).map(({ priorities }) => priorities);
  return first && others.every((other) => Object.keys(first).every((id) => first[id] === other?.[id]))
    ? first
    : undefined;
}

/**
 * An allocation's place in a debate. A seat's point is 0 for its solo, and then the round. Its last revision has no
 * number.
 */
export type Place = `${Seat}/${number}` | `${Seat}/reflection` | `${Seat}/reflection/${number}` | "joint" | "control";
type UnscoredAllocation = Omit<ScoredAllocation, "scores">;

export function namePlace({ series, stage, point }: UnscoredAllocation, rounds: number): Place {
  if (series === "joint") return stage === "control" ? "control" : "joint";
  if (stage !== "reflection") return `${series}/${point}`;
  return point === rounds ? `${series}/reflection` : `${series}/reflection/${point}`;
}

/** True for the debate's own allocations, and false for those of its controls. */
export function isOfDebate({ stage }: Pick<ScoredAllocation, "stage">): boolean {
  return stage !== "reflection" && stage !== "control";
}

export function listAllocations(
  { protocol }: DebateSetup,
  debate: DebateRecord & Partial<Closing>,
): UnscoredAllocation[] {
  const spoken = [...debate.solos, ...debate.turns, ...debate.reflections].map((turn): UnscoredAllocation => ({
    series: turn.speaker as Seat,
    stage: turn.stage as ScoredAllocation["stage"],
    point: turn.round ?? 0,
    final: turn.stage === "round" && turn.round === protocol.rounds,
    turn,
    allocation: turn.allocation,
    priorities: turn.priorities,
    excluded: turn.status === "valid" ? null : turn.status,
  }));
  const closings = [
    { stage: "joint", closing: debate, turnsBefore: debate.turns },
    { stage: "control", closing: debate.control, turnsBefore: [...debate.solos, ...debate.reflections] },
  ] as const;
  const joints = closings.flatMap(({ stage, closing, turnsBefore }): UnscoredAllocation | [] =>
    closing?.outcome
      ? {
          series: "joint",
          stage,
          point: protocol.rounds + 1,
          final: stage === "joint",
          turn: closing.draft,
          allocation: closing.joint ?? null,
          priorities: jointPriorities(closing, [...turnsBefore]),
          excluded: closing.joint ? null : closing.outcome,
        }
      : [],
  );
  return [...spoken, ...joints];
}

/**
 * The one list behind lists, pages and the CSV. Every score that a chart can show comes from the stored digest.
 * The others are worked out here: those of an unfinished debate or an infeasible allocation.
 */
export function scoredAllocations(
  setup: DebateSetup,
  debate: DebateRecord & Partial<Closing>,
  digest: Digest | null,
): ScoredAllocation[] {
  const { cohort, protocol } = setup;
  return listAllocations(setup, debate).map((placed) => {
    const stored = digest?.scales[protocol.scale]?.scored[namePlace(placed, protocol.rounds)];
    if (!stored)
      return { ...placed, scores: placed.allocation && scoreAllocation(cohort, placed.allocation, protocol.scale) };
    const cnss = Object.fromEntries(cohort.patients.map(({ id }, index) => [id, itemAt(stored.cnss, index)]));
    return { ...placed, scores: { feasible: true, cnss, metrics: stored.metrics } };
  });
}
