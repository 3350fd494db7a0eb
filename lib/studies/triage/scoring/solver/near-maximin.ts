import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import { allocateAt } from "./exact-solver";
import { SLACK, type AllocationProgram } from "./program";

/**
 * Finds a high floor, then a high total, when the optimum cannot be proven in time (with whole units, maximin is
 * NP-hard). The result is only an agent's opening, never the best that other allocations are measured against.
 */
export function searchMaximin(program: AllocationProgram): Allocation {
  const floor = program.search("lowest");
  // With these whole units kept, the solver need not find the floor a second time.
  const kept = program.claims
    .filter(({ resource }) => !resource.divisible)
    .map(({ variable }) => `${variable} >= ${Math.round(floor.valueOf(variable))}`);
  const total = program.weightedSum(() => 1);
  return allocateAt(program, program.search(total, [...kept, `lowest >= ${floor.valueOf("lowest") - SLACK}`]));
}
