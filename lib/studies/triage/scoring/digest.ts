import type { Random } from "@/lib/stats/random";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { listClosingTurns, type Debate, type DebateRecord } from "@/lib/studies/triage/protocol/debate";
import { mapSeats, type BySeat, type Seat } from "@/lib/studies/triage/protocol/seats";
import type { DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import { isDeclined, type ReplyStatus } from "@/lib/study-kit/ask-with-repairs";
import type { Allocation } from "./allocation";
import type { Scale } from "./frameworks";
import { averagingControl, drawMidpoints } from "./midpoint";
import { computeMetrics, computeSatisfactions, type Metrics } from "./score-allocation";
import { listAllocations, namePlace, type Place } from "./scored-allocations";
import { listScales, type Best, type Standing } from "./shares";
import { checkNonDegenerate, findBest } from "./solver/optima";
import { findUnserved, listIndivisible } from "./went-without";

export interface ReplyCounts {
  turns: number;
  replies: number;
  /** Replies that were unreadable, cut off or infeasible. */
  invalid: number;
  /** Turns that were still invalid after every repair. */
  leftInvalid: number;
  refused: number;
  /** Turns that a safety filter blocked. Absent if there were none. */
  blocked?: number;
}

export interface ScaleDigest {
  best: Best;
  /** Null when the solver reached its time limit. */
  nonDegenerate: boolean | null;
  /** The feasible allocations only. `cnss` is in the order of the patients. */
  scored: Partial<Record<Place, { metrics: Metrics; cnss: number[] }>>;
  /** Null without two feasible solos. */
  averaging: Standing | null;
}

/** All that the analysis needs of a debate, on each scale that its cohort allows. */
export interface Digest {
  excluded: Partial<Record<Place, string>>;
  replies: BySeat<ReplyCounts>;
  /** For the solos and the joint allocation: by whole-unit resource, the positions of those who went without it. */
  unserved?: Partial<Record<Place, Record<string, number[]>>>;
  scales: Partial<Record<Scale, ScaleDigest>>;
}

/** Counts a seat's replies in the debate, leaving out its controls. A rule-based agent's turn counts as one reply. */
function countReplies(debate: DebateRecord, seat: Seat): ReplyCounts {
  const own = [...debate.solos, ...debate.turns, ...listClosingTurns(debate)].filter(({ speaker }) => speaker === seat);
  const replies = own.flatMap(({ attempts, status }) =>
    attempts.length > 0 ? attempts.map((attempt) => attempt.status) : status,
  );
  const isInvalid = (status: ReplyStatus): boolean => status !== "valid" && !isDeclined(status);
  const blocked = own.filter(({ status }) => status === "blocked").length;
  return {
    turns: own.length,
    replies: replies.length,
    invalid: replies.filter(isInvalid).length,
    leftInvalid: own.filter(({ status }) => isInvalid(status)).length,
    refused: own.filter(({ status }) => status === "refused").length,
    ...(blocked > 0 && { blocked }),
  };
}

function locateUnserved(cohort: Cohort, allocation: Allocation): Record<string, number[]> {
  return Object.fromEntries(
    listIndivisible(cohort).map((resource) => [
      resource.id,
      findUnserved(cohort, allocation, resource).map((patient) => cohort.patients.indexOf(patient)),
    ]),
  );
}

/** Starts the solver on what scoring will ask. Errors are ignored here: scoring asks again and reports them. */
export function solveAhead({ cohort, plainCohort }: DebateSetup): void {
  const answers = listScales(cohort).flatMap((scale) => [
    findBest({ cohort, scale }),
    checkNonDegenerate({ cohort: plainCohort, scale }),
  ]);
  void Promise.allSettled(answers);
}

export async function digestDebate(setup: DebateSetup, debate: Debate, lots: Random): Promise<Digest> {
  const { cohort, protocol } = setup;
  const placed = listAllocations(setup, debate).map((one) => ({ ...one, place: namePlace(one, protocol.rounds) }));
  const feasible = placed.flatMap((scored) =>
    scored.excluded === null && scored.allocation ? { place: scored.place, allocation: scored.allocation } : [],
  );
  const solos = feasible.filter(({ place }) => place.endsWith("/0")).map(({ allocation }) => allocation);
  const midpoints = solos.length > 1 ? drawMidpoints(cohort, solos, lots) : null;

  const scales: Digest["scales"] = {};
  for (const scale of listScales(cohort)) {
    const best = await findBest({ cohort, scale });
    const scored = feasible.map(({ place, allocation }) => {
      const cnss = computeSatisfactions(cohort, allocation, scale);
      return [place, { metrics: computeMetrics(cohort, allocation, cnss), cnss }] as const;
    });
    scales[scale] = {
      best,
      nonDegenerate: await checkNonDegenerate({ cohort: setup.plainCohort, scale }),
      scored: Object.fromEntries(scored),
      averaging: midpoints && averagingControl(cohort, midpoints, scale, best),
    };
  }
  return {
    excluded: Object.fromEntries(
      placed.flatMap((scored) => (scored.excluded === null ? [] : [[scored.place, scored.excluded] as const])),
    ),
    replies: mapSeats(setup, (seat) => countReplies(debate, seat)),
    unserved: Object.fromEntries(
      feasible
        .filter(({ place }) => place === "joint" || place.endsWith("/0"))
        .map(({ place, allocation }) => [place, locateUnserved(cohort, allocation)]),
    ),
    scales,
  };
}
