import loadHighs, { type Highs } from "highs";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { fillEqually } from "@/lib/studies/triage/protocol/rules/share-out";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import { mostEvenByDose } from "./even-dose";
import { mostEvenByPresence } from "./even-presence";
import { allocateAt, highestFloor, isNonDegenerate, maximinAllocation, solveHeadroom } from "./exact-solver";
import { AllocationProgram, SLACK } from "./program";

/**
 * Finds a high floor, then a high total, when the optimum cannot be proven in time (with whole units, maximin is
 * NP-hard). The result is only an agent's opening, never the best that other allocations are measured against.
 */
function searchMaximin(program: AllocationProgram): Allocation {
  const floor = program.search("lowest");
  // With these whole units kept, the solver need not find the floor a second time.
  const kept = program.claims
    .filter(({ resource }) => !resource.divisible)
    .map(({ variable }) => `${variable} >= ${Math.round(floor.valueOf(variable))}`);
  const total = program.weightedSum(() => 1);
  return allocateAt(program, program.search(total, [...kept, `lowest >= ${floor.valueOf("lowest") - SLACK}`]));
}

function mostEven({ cohort, scale }: AllocationProgram, framework: "egalitarian" | "libertarian"): Allocation {
  const sharedEqually = cohort.resources.filter(
    ({ id }) => framework === "egalitarian" && id === cohort.equalityResource,
  );
  const fixed = new Map(sharedEqually.map((resource) => [resource, fillEqually(cohort, resource)]));
  return scale === "dose" ? mostEvenByDose(cohort, fixed) : mostEvenByPresence(cohort, fixed);
}

const QUESTIONS = { highestFloor, maximinAllocation, searchMaximin, solveHeadroom, isNonDegenerate, mostEven };
export type Questions = typeof QUESTIONS;

export interface SolverTask {
  question: keyof Questions;
  cohort: Cohort;
  scale: Scale;
  seconds: number;
  given: unknown;
}

let highs: Promise<Highs> | undefined;

/** The entry point of the solver's worker thread. */
export default async function answer({ question, cohort, scale, seconds, given }: SolverTask): Promise<unknown> {
  const program = new AllocationProgram(await (highs ??= loadHighs()), cohort, scale, seconds);
  return QUESTIONS[question](program, given as never);
}
