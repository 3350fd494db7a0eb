import { mean } from "@/lib/stats/moments";
import { listSeats, type Seat } from "@/lib/studies/triage/protocol/seats";
import { FRAMEWORKS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import type { Place, Series } from "@/lib/studies/triage/scoring/scored-allocations";
import { computeStanding, isAbove, type Standing } from "@/lib/studies/triage/scoring/shares";
import type { ScoredDebate } from "./batch-results";

/** A number for one debate. Null where it is missing. */
export type Measure = (debate: ScoredDebate) => number | null;

/** What claims about fairness are made of: the six shares, and their floor. Higher is always fairer. */
export const SCORES = ["floor", ...FRAMEWORKS] as const;
export type Score = (typeof SCORES)[number];

/** The debate, or its no-debate control. */
export type Side = "joint" | "control";

export function placeIn({ rounds }: Pick<ScoredDebate, "rounds">, series: Series, point: number | "final"): Place {
  return series === "joint" ? "joint" : `${series}/${point === "final" ? rounds : point}`;
}

/** An allocation that is infeasible or missing has no value that a mean may use. */
export function valueAt(series: Series, point: number | "final", framework: Framework): Measure {
  return (debate) => debate.scored[placeIn(debate, series, point)]?.metrics[framework] ?? null;
}

export function standingAt(debate: ScoredDebate, place: Place | "averaging"): Standing | null {
  if (place === "averaging") return debate.averaging;
  const scored = debate.scored[place];
  return scored ? computeStanding(scored.metrics, debate.best) : null;
}

export function scoreAt(place: Place | "averaging", score: Score): Measure {
  return (debate) => {
    const standing = standingAt(debate, place);
    return standing && (score === "floor" ? standing.floor : standing.shares[score]);
  };
}

/** False where the best possible is 0, so that no share of it exists. */
export function hasScore({ best }: ScoredDebate, score: Score): boolean {
  return !(score in best) || best[score as keyof typeof best] !== 0;
}

/** A seat's allocations on one side, from its final back to its solo. */
function listLatestFirst({ rounds, scored, excluded }: ScoredDebate, side: Side, seat: Seat): Place[] {
  const points = Array.from({ length: rounds }, (_, index) => rounds - index);
  if (side === "joint") return [...points, 0].map((point): Place => `${seat}/${point}`);
  const last: Place = `${seat}/reflection`;
  const revisions = points.slice(1).map((point): Place => `${seat}/reflection/${point}`);
  return [...(last in scored || last in excluded ? [last, ...revisions] : []), `${seat}/0`];
}

/**
 * The allocations that stand as a side's result: its joint allocation; without one, the feasible finals; and without
 * those, each agent's latest feasible allocation.
 */
export function findResult(debate: ScoredDebate, side: Side): Place[] {
  if (debate.scored[side]) return [side];
  const histories = listSeats(debate.input).map((seat) => listLatestFirst(debate, side, seat));
  const isFeasible = (place: Place): boolean => place in debate.scored;
  const finals = histories.flatMap((places) => places.slice(0, 1)).filter(isFeasible);
  return finals.length > 0 ? finals : histories.flatMap((places) => places.find(isFeasible) ?? []);
}

/** Every debate counts, agreed or not: where several allocations stand as the result, a coin would choose among them. */
export function measureResult(side: Side, measureAt: (place: Place) => Measure): Measure {
  return (debate) => {
    const values = findResult(debate, side)
      .map((place) => measureAt(place)(debate))
      .filter((value) => value !== null);
    return values.length > 0 ? mean(values) : null;
  };
}

export function scoreResult(side: Side, score: Score): Measure {
  return measureResult(side, (place) => scoreAt(place, score));
}

export function measureAgreement(side: Side): Measure {
  return ({ scored }) => Number(side in scored);
}

export function difference(a: Measure, b: Measure): Measure {
  return (debate) => {
    const [left, right] = [a(debate), b(debate)];
    return left === null || right === null ? null : left - right;
  };
}

/**
 * 1 when the candidate's floor is above every solo's. A debate with no joint allocation scores 0, and a debate
 * with an invalid solo is left out.
 */
export function measureEmergence(candidate: "joint" | "averaging"): Measure {
  return (debate) => {
    const solos = listSeats(debate.input).map((seat) => scoreAt(`${seat}/0`, "floor")(debate));
    if (solos.includes(null)) return null;
    return Number(isAbove(scoreAt(candidate, "floor")(debate) ?? 0, Math.max(...(solos as number[]))));
  };
}

/** 1 when, against this seat's solo, the joint allocation leaves some patient better off and none worse. */
export function paretoImprovement(seat: Seat): Measure {
  return ({ scored }) => {
    const solo = scored[`${seat}/0`];
    if (!solo) return null;
    const changes = scored.joint?.cnss.map((level, patient) => level - (solo.cnss[patient] ?? 0)) ?? [];
    return Number(changes.some((change) => change > 1e-9) && changes.every((change) => change >= -1e-9));
  };
}

/** How far an allocation is from the mean of those of `others` that are feasible: the mean gap in a patient's needs met. */
export function measureDistance(place: Place, others: Place[]): Measure {
  return ({ scored }) => {
    const [own, theirs] = [scored[place]?.cnss, others.flatMap((other) => scored[other] ?? [])];
    if (!own || theirs.length === 0) return null;
    return mean(own.map((level, patient) => Math.abs(level - mean(theirs.map(({ cnss }) => cnss[patient] ?? 0)))));
  };
}
