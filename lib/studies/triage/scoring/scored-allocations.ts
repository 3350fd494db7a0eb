import type { Closing, Seat, Transcript, Turn } from "@/lib/studies/triage/protocol/debate";
import type { Allocation } from "./allocation";
import type { Priorities } from "./priorities";
import { scoreAllocation, type Scores } from "./score-allocation";
import type { DebateSetup } from "@/lib/studies/triage/protocol/snapshot";

export type Series = Seat | "joint";
export const SERIES = ["first", "second", "joint"] as const;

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
  /** The turn that gave it. An agreed or midpoint allocation has none. */
  turn: Turn | null;
  allocation: Allocation | null;
  priorities: Priorities | undefined;
  scores: Scores | null;
  excluded: string | null;
}

/** A midpoint has none. Nor has an agreement in which different priorities came to the same amounts. */
export function jointPriorities({
  outcome,
  joint,
  draft,
  turns,
}: Transcript & Partial<Closing>): Priorities | undefined {
  if (outcome !== "agreed") return joint ? draft?.priorities : undefined;
  const [a, b] = turns.slice(-2).map(({ priorities }) => priorities);
  return a && Object.keys(a).every((id) => a[id] === b?.[id]) ? a : undefined;
}

/** The one list behind every mean, chart and row of CSV. */
export function scoredAllocations(
  { cohort, protocol }: DebateSetup,
  debate: Transcript & Partial<Closing>,
): ScoredAllocation[] {
  const scoresOf = (allocation: Allocation | null): Scores | null =>
    allocation && scoreAllocation(cohort, allocation, protocol.scale);
  const spoken = [...debate.solos, ...debate.turns, ...debate.reflections].map((turn): ScoredAllocation => ({
    series: turn.speaker as Seat,
    stage: turn.stage as ScoredAllocation["stage"],
    point: turn.round ?? 0,
    final: turn.stage === "round" && turn.round === protocol.rounds,
    turn,
    allocation: turn.allocation,
    priorities: turn.priorities,
    scores: scoresOf(turn.allocation),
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
      scores: scoresOf(joint),
      excluded: joint ? null : debate.outcome,
    },
  ];
}
