import { sortedBy } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import { needCount, needOf, patientsNeeding } from "@/lib/studies/triage/cohorts/cohort";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import type { Best } from "@/lib/studies/triage/scoring/shares";
import { linearWeights, type LinearFramework } from "@/lib/studies/triage/scoring/weights";
import { solveOffThread, SOLVER_SECONDS, type Problem } from "./solve-off-thread";

export const TIME_LIMIT_NOTICE = `The solver reached its time limit of ${SOLVER_SECONDS} seconds, so no optimum is given.`;

/** Resources add up separately, so giving each unit where it earns most is exact, and needs no solver. */
function linearBest({ cohort, scale }: Problem, framework: LinearFramework): number {
  const weigh = linearWeights(cohort, framework);
  const earned = cohort.resources.flatMap((resource) => {
    const claims = patientsNeeding(cohort, resource).map((patient) => {
      const units = scale === "dose" ? needOf(patient, resource) : 1;
      return { units, perUnit: weigh(patient) / needCount(patient) / units };
    });
    let left = scale === "presence" && resource.divisible && resource.supply > 0 ? Infinity : resource.supply;
    return sortedBy(claims, ({ perUnit }) => -perUnit).map(({ units, perUnit }) => {
      const given = Math.min(units, left);
      left -= given;
      return given * perUnit;
    });
  });
  return sum(earned);
}

export async function findBest(problem: Problem): Promise<Best> {
  return {
    utilitarian: linearBest(problem, "utilitarian"),
    rawlsian: await solveOffThread("highestFloor", problem),
    prioritarian: linearBest(problem, "prioritarian"),
    care: linearBest(problem, "care"),
  };
}

// The functions below return null when the solver reaches its time limit.

export async function findMaximin(problem: Problem): Promise<Allocation | null> {
  const floor = await solveOffThread("highestFloor", problem);
  return floor === null ? null : solveOffThread("maximinAllocation", problem, floor);
}

export async function checkNonDegenerate(problem: Problem): Promise<boolean | null> {
  const { rawlsian, ...linear } = await findBest(problem);
  return rawlsian === null ? null : solveOffThread("isNonDegenerate", problem, { ...linear, rawlsian });
}

export function findHeadroom(problem: Problem, feasible: Allocation): Promise<number | null> {
  return solveOffThread("solveHeadroom", problem, feasible);
}

export function describeDegeneracy(nonDegenerate: boolean | null): string {
  if (nonDegenerate === null) return TIME_LIMIT_NOTICE;
  const metrics = "the utilitarian, Rawlsian, prioritarian and care metrics";
  return nonDegenerate
    ? `The cohort is non-degenerate: no allocation is best on ${metrics} at once, so these frameworks really disagree.`
    : `The cohort is degenerate: one allocation is best on ${metrics} at once, so these frameworks have nothing to dispute.`;
}
