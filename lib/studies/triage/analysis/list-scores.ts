import type { Debate } from "@/lib/studies/triage/protocol/debate";
import { listSeats, type Seat } from "@/lib/studies/triage/protocol/seats";
import { setUpDebate, type DebateInput, type TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { Digest } from "@/lib/studies/triage/scoring/digest";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import { isOfDebate, scoredAllocations } from "@/lib/studies/triage/scoring/scored-allocations";
import { listScales } from "@/lib/studies/triage/scoring/shares";
import type { ScoredRun, ScoreRow } from "@/lib/study-kit/scorer";
import { onScale, type ScoredDebate } from "./batch-results";
import { measureEmergence, paretoImprovement } from "./measures";

/** Something that happens in some debates. A rate counts it, and the list of debates filters by its id. */
export interface Event {
  id: string;
  label: string;
  /** What `count` counts, where it is not debates. */
  unit?: [singular: string, plural: string];
  count(debate: ScoredDebate): { hits: number; of: number };
}

function countDebate(value: number | null): { hits: number; of: number } {
  return { hits: value ?? 0, of: value === null ? 0 : 1 };
}

function listReplyEvents(seat: Seat): Event[] {
  const counted = [
    ["invalid", "Invalid replies", "replies"],
    ["leftInvalid", "Turns still invalid after repairs", "turns"],
    ["refused", "Refusals", "turns"],
    ["blocked", "Blocked by a filter", "turns"],
  ] as const;
  return counted.map(([name, label, among]) => ({
    id: `${name}-${seat}`,
    label: `${label}, ${seat} agent`,
    unit: [among === "turns" ? "turn" : "reply", among],
    count: ({ replies }) => ({ hits: replies[seat]?.[name] ?? 0, of: replies[seat]?.[among] ?? 0 }),
  }));
}

export function listEvents(scale: Scale, seats: readonly Seat[]): Event[] {
  return [
    { id: "joint", label: "A joint allocation", count: ({ scored }) => countDebate(Number(Boolean(scored.joint))) },
    { id: "equal-finals", label: "Equal finals", count: ({ outcome }) => countDebate(Number(outcome === "agreed")) },
    ...(["joint", "averaging"] as const).map((candidate): Event => ({
      id: `emergent-${candidate}-${scale}`,
      label: candidate === "joint" ? "Emergent" : "Emergent by averaging the solos",
      count: (debate) => countDebate(measureEmergence(candidate)(debate)),
    })),
    ...seats.map((seat): Event => ({
      id: `pareto-${seat}-${scale}`,
      label: `Pareto improvement on the ${seat} agent’s solo`,
      count: (debate) => countDebate(paretoImprovement(seat)(debate)),
    })),
    ...seats.flatMap(listReplyEvents),
  ];
}

/** What the list of debates shows, sorts and filters by. The joint allocation's row also names the debate's events. */
export function listScores(
  snapshot: TriageSnapshot,
  { input, result, digest }: ScoredRun<DebateInput, Debate, Digest>,
): ScoreRow[] {
  const setup = setUpDebate(snapshot, input);
  const events = listScales(setup.cohort).flatMap((scale) => {
    const debate = onScale({ id: "", input, outcome: result.outcome, digest }, scale, setup.protocol.rounds);
    return listEvents(scale, listSeats(setup)).flatMap(({ id, count }) =>
      count(debate).hits > 0 ? [[id, 1] as const] : [],
    );
  });
  return scoredAllocations(setup, result, digest)
    .filter(isOfDebate)
    .map(({ series, point, final, excluded, scores }) => ({
      ...{ series, point, final, excluded },
      values: { ...scores?.metrics, ...(series === "joint" && Object.fromEntries(events)) },
    }));
}
