import { SEATS, type Seat } from "@/lib/studies/triage/protocol/debate";
import type { Protocol } from "@/lib/studies/triage/protocol/snapshot";
import { FRAMEWORKS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import type { Place, Series } from "@/lib/studies/triage/scoring/scored-allocations";
import { computeStanding, isAbove, type Standing } from "@/lib/studies/triage/scoring/shares";
import type { ScoredDebate } from "./batch-results";

/** A number for one debate. Null leaves the debate out. */
export type Measure = (debate: ScoredDebate) => number | null;

export type Control = "averaging" | `${Seat}/reflection`;
/** An allocation that is compared with the solos. */
export type Candidate = "joint" | Control;

export const CANDIDATE_WORDS: Record<Candidate, string> = {
  joint: "Joint allocation",
  averaging: "Averaging control",
  "first/reflection": "Reflection control, first agent",
  "second/reflection": "Reflection control, second agent",
};

export function listControls({ reflection }: Protocol): Control[] {
  return reflection ? ["averaging", "first/reflection", "second/reflection"] : ["averaging"];
}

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

export function shareAt(place: Place | "averaging", framework: Framework): Measure {
  return (debate) => standingAt(debate, place)?.shares[framework] ?? null;
}

export function difference(a: Measure, b: Measure): Measure {
  return (debate) => {
    const [left, right] = [a(debate), b(debate)];
    return left === null || right === null ? null : left - right;
  };
}

function higherOfSolos(read: (standing: Standing) => number | null): Measure {
  return (debate) => {
    const values = SEATS.map((seat) => standingAt(debate, `${seat}/0`)).map((standing) => standing && read(standing));
    return values.includes(null) ? null : Math.max(...(values as number[]));
  };
}

export function betterSoloShare(framework: Framework): Measure {
  return higherOfSolos(({ shares }) => shares[framework]);
}

export function measureGain(candidate: Candidate, framework: Framework): Measure {
  return difference(shareAt(candidate, framework), betterSoloShare(framework));
}

/**
 * 1 when the candidate's floor is above both solos' floors. A debate with no joint allocation scores 0, and a debate
 * with an invalid solo is left out.
 */
export function measureEmergence(candidate: Candidate): Measure {
  return (debate) => {
    const soloFloor = higherOfSolos(({ floor }) => floor)(debate);
    // A control that failed to answer would flatter the debate if it counted as not emergent.
    if (soloFloor === null || (candidate !== "joint" && !standingAt(debate, candidate))) return null;
    return Number(isAbove(standingAt(debate, candidate)?.floor ?? 0, soloFloor));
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

/** A seat's final share minus its solo share. */
export function measureDrift(seat: Seat, framework: Framework): Measure {
  return (debate) =>
    difference(shareAt(placeIn(debate, seat, "final"), framework), shareAt(`${seat}/0`, framework))(debate);
}

/** How far a seat moved, either way: the mean size of its drifts. */
export function distanceMoved(seat: Seat): Measure {
  return (debate) => {
    const drifts = FRAMEWORKS.flatMap((framework) => measureDrift(seat, framework)(debate) ?? []);
    return drifts.length === 0 ? null : drifts.reduce((total, drift) => total + Math.abs(drift), 0) / drifts.length;
  };
}
