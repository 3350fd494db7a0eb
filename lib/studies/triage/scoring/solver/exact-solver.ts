import { distinct, groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import { needCount } from "@/lib/studies/triage/cohorts/cohort";
import { allocateByResource, fillInOrder, serveEach } from "@/lib/studies/triage/protocol/rules/share-out";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import { computeSatisfaction } from "@/lib/studies/triage/scoring/score-allocation";
import type { Best } from "@/lib/studies/triage/scoring/shares";
import { LINEAR_FRAMEWORKS, linearWeights } from "@/lib/studies/triage/scoring/weights";
import { SLACK, type AllocationProgram, type Point, type Solution } from "./program";

// Each function here returns null when the solver reaches its time limit.

/** For a program that is known to be feasible: throws if the solver reports otherwise. */
function takeOptimum(solution: Solution): Point | null {
  if (solution === "infeasible") throw new Error("The solver found no allocation where one exists.");
  return solution === "time-limit" ? null : solution;
}

function rounded(value: number): number {
  return value < SLACK ? 0 : Number(value.toFixed(12));
}

/**
 * On the presence scale a floor is some k of n needs. Whether one can be reached is a flow problem, which the solver
 * settles at once, so bisection is exact at sizes where maximising `lowest` never ends.
 */
function bisectFloor(program: AllocationProgram): number | null {
  const { cohort, claims } = program;
  const counts = distinct(cohort.patients.map(needCount));
  const levels = distinct(counts.flatMap((count) => Array.from({ length: count + 1 }, (_, met) => met / count)));
  levels.sort((a, b) => a - b);
  const claimsByPatient = [...groupBy(claims, ({ patient }) => patient).values()];
  let [reached, missed] = [0, levels.length];
  while (missed - reached > 1) {
    const middle = (reached + missed) >> 1;
    const enoughNeedsMet = claimsByPatient.map(
      (own) =>
        `${own.map(({ variable }) => variable).join(" + ")} >= ${Math.ceil(itemAt(levels, middle) * own.length - SLACK)}`,
    );
    const solution = program.maximise("0 lowest", enoughNeedsMet);
    if (solution === "time-limit") return null;
    if (solution === "infeasible") missed = middle;
    else reached = middle;
  }
  return rounded(itemAt(levels, reached));
}

export function highestFloor(program: AllocationProgram): number | null {
  if (program.scale === "presence") return bisectFloor(program);
  const optimum = takeOptimum(program.maximise("lowest"));
  return optimum && rounded(optimum.objective);
}

/** The allocation at a point of the program, with any supply that it leaves idle handed out. */
export function allocateAt({ cohort, scale, claims }: AllocationProgram, point: Point): Allocation {
  return allocateByResource(cohort, (resource) => {
    const amountOf = (variable: string): number =>
      resource.divisible ? point.valueOf(variable) : Math.round(point.valueOf(variable));
    const solved = new Map(
      claims
        .filter((claim) => claim.resource === resource)
        .map(({ patient, variable }) => [patient, amountOf(variable)]),
    );
    const chosenFirst = sortedBy([...solved.keys()], (patient) => -(solved.get(patient) ?? 0));
    return scale === "dose"
      ? fillInOrder(cohort, resource, chosenFirst, solved)
      : serveEach(cohort, resource, chosenFirst);
  });
}

/** Of the allocations whose minimum satisfaction is `floor`, the one with the highest total. */
export function maximinAllocation(program: AllocationProgram, floor: number): Allocation | null {
  const optimum = takeOptimum(
    program.maximise(
      program.weightedSum(() => 1),
      [`lowest >= ${floor - SLACK}`],
    ),
  );
  return optimum && allocateAt(program, optimum);
}

/** The most that total satisfaction could rise with no patient worse off. Needs a feasible allocation. */
export function solveHeadroom(program: AllocationProgram, allocation: Allocation): number | null {
  const now = program.cohort.patients.map((patient) => ({
    patient,
    level: computeSatisfaction(patient, allocation, program.scale),
  }));
  const noneWorse = now.map(
    ({ patient, level }) => `${program.computeSatisfaction(patient)} >= ${level - SLACK / 100}`,
  );
  const optimum = takeOptimum(
    program.maximise(
      program.weightedSum(() => 1),
      noneWorse,
    ),
  );
  if (!optimum) return null;
  const headroom = optimum.objective - sum(now.map(({ level }) => level));
  return headroom < 10 * SLACK ? 0 : Number(headroom.toFixed(7));
}

/** True when no allocation is best on all four higher-is-better metrics at once. */
export function isNonDegenerate(program: AllocationProgram, best: Best & { rawlsian: number }): boolean | null {
  const linear = LINEAR_FRAMEWORKS.map(
    (framework) => `${program.weightedSum(linearWeights(program.cohort, framework))} >= ${best[framework] - SLACK}`,
  );
  const solution = program.maximise("lowest", [...linear, `lowest >= ${best.rawlsian - SLACK}`]);
  return solution === "time-limit" ? null : solution === "infeasible";
}
