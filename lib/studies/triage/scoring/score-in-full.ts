import type { Allocation } from "./allocation";
import type { Framework } from "./frameworks";
import { scoreAllocation, type Scores } from "./score-allocation";
import { computeStanding, type Best, type Shares } from "./shares";
import { checkNonDegenerate, findBest, findHeadroom } from "./solver/optima";
import type { Problem } from "./solver/solve-off-thread";

export const NO_DOSES = "This cohort does not say how much each patient needs. Use presence.";

/** An infeasible allocation has no shares, floor or headroom. */
export interface FullScores extends Scores {
  best: Best;
  shares: Shares | null;
  floor: number | null;
  floorSetBy: Framework | null;
  headroom: number | null;
  nonDegenerate: boolean | null;
}

export async function scoreInFull(problem: Problem, allocation: Allocation): Promise<FullScores> {
  const scores = scoreAllocation(problem.cohort, allocation, problem.scale);
  const best = await findBest(problem);
  const {
    shares = null,
    floor = null,
    floorSetBy = null,
  } = scores.feasible ? computeStanding(scores.metrics, best) : {};
  const headroom = scores.feasible ? await findHeadroom(problem, allocation) : null;
  return { ...scores, best, shares, floor, floorSetBy, headroom, nonDegenerate: await checkNonDegenerate(problem) };
}
