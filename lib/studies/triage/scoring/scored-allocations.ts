import { itemAt } from "@/lib/base/collections";
import { SEATS, type Closing, type DebateRecord, type Seat, type Turn } from "@/lib/studies/triage/protocol/debate";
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
  stage: "solo" | "round" | "joint" | "reflection";
  /** 0 for a solo, then the round, and one more for the joint allocation. */
  point: number;
  final: boolean;
  /** The turn that proposed this allocation. Null for an agreed or midpoint allocation. */
  turn: Turn | null;
  allocation: Allocation | null;
  priorities: Priorities | undefined;
  scores: Scores | null;
  excluded: string | null;
}

/** Undefined for a midpoint, and for an agreement in which different priorities gave the same amounts. */
export function jointPriorities({
  outcome,
  joint,
  draft,
  turns,
}: DebateRecord & Partial<Closing>): Priorities | undefined {
  if (outcome !== "agreed") return joint ? draft?.priorities : undefined;
  const [a, b] = turns.slice(-2).map(({ priorities }) => priorities);
  return a && Object.keys(a).every((id) => a[id] === b?.[id]) ? a : undefined;
}

/** An allocation's place in a debate. A seat's point is 0 for its solo, and then the round. */
export type Place = `${Seat}/${number}` | `${Seat}/reflection` | "joint";
type UnscoredAllocation = Omit<ScoredAllocation, "scores">;

export function namePlace({ series, stage, point }: UnscoredAllocation): Place {
  if (series === "joint") return "joint";
  return stage === "reflection" ? `${series}/reflection` : `${series}/${point}`;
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
  if (!debate.outcome) return spoken;
  const joint = debate.joint ?? null;
  return [
    ...spoken,
    {
      series: "joint",
      stage: "joint",
      point: protocol.rounds + 1,
      final: true,
      turn: debate.draft,
      allocation: joint,
      priorities: jointPriorities(debate),
      excluded: joint ? null : debate.outcome,
    },
  ];
}

/**
 * The one list behind lists, pages and the CSV. Every score that a chart can show comes from the stored digest.
 * The others are worked out here: those of an unfinished debate, an infeasible allocation or a revision before the last.
 */
export function scoredAllocations(
  setup: DebateSetup,
  debate: DebateRecord & Partial<Closing>,
  digest: Digest | null,
): ScoredAllocation[] {
  const { cohort, protocol } = setup;
  return listAllocations(setup, debate).map((placed) => {
    const isEarlyRevision = placed.stage === "reflection" && placed.point < protocol.rounds;
    const stored = isEarlyRevision ? undefined : digest?.scales[protocol.scale]?.scored[namePlace(placed)];
    if (!stored)
      return { ...placed, scores: placed.allocation && scoreAllocation(cohort, placed.allocation, protocol.scale) };
    const cnss = Object.fromEntries(cohort.patients.map(({ id }, index) => [id, itemAt(stored.cnss, index)]));
    return { ...placed, scores: { feasible: true, cnss, metrics: stored.metrics } };
  });
}
