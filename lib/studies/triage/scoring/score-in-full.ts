import type { Problem } from "./solver/solve-off-thread";
import { bestOf, headroomOf, nonDegeneracyOf } from "./solver/yardsticks";
import type { Allocation } from "./allocation";
import type { Framework } from "./frameworks";
import { scoreAllocation, type Scores } from "./score-allocation";
import { standingOf, type Best, type Shares } from "./shares";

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
  const best = await bestOf(problem);
  const { shares = null, floor = null, floorSetBy = null } = scores.feasible ? standingOf(scores.metrics, best) : {};
  const headroom = scores.feasible ? await headroomOf(problem, allocation) : null;
  return { ...scores, best, shares, floor, floorSetBy, headroom, nonDegenerate: await nonDegeneracyOf(problem) };
}
