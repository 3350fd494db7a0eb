import fs from "node:fs";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import type { Supply } from "@/lib/studies/triage/cohorts/supply";
import { SCALES, type Scale } from "@/lib/studies/triage/scoring/frameworks";
import { checkNonDegenerate, findMaximin } from "@/lib/studies/triage/scoring/solver/optima";
import { temporaryFolder } from "@/testing/product-process";
import { readCost, report, writeStudy } from "./measuring";

const TIMES = 3;
const COHORTS = 50;

interface Setting {
  supply: Supply;
  scale: Scale;
  seed: number;
}

/** The whole command, as a user would wait for it: start, creating the database, the debates and the results. */
async function runDebates({ supply, scale, seed }: Setting): Promise<void> {
  const folder = temporaryFolder();
  await readCost(["run", writeStudy(folder, { seed, scale, cohorts: { generate: COHORTS, supply } })], {
    EQUIPOISE_DATA: folder,
  });
  fs.rmSync(folder, { recursive: true });
}

/** Every question that those debates put to HiGHS, one after another. In a batch they overlap with other work. */
async function runSolver({ supply, scale, seed }: Setting): Promise<void> {
  for (let number = 1; number <= COHORTS; number++) {
    const cohort = generateCohort({ seed, number, supply });
    await findMaximin({ cohort, scale });
    for (const either of SCALES) await checkNonDegenerate({ cohort, scale: either });
  }
}

const MEASURES = [
  { name: "600 rule-based debates", work: runDebates, targetSeconds: 30 },
  { name: "The solver's part of them", work: runSolver, targetSeconds: 10 },
];

/** The median of three seeds. */
export async function measureRuleBased(): Promise<void> {
  for (const [supply, scale] of [
    ["standard", "presence"],
    ["tight", "dose"],
  ] as const) {
    for (const { name, work, targetSeconds } of MEASURES) {
      const times: number[] = [];
      // A new seed each time, so that no answer comes from the cache.
      for (let seed = 1; seed <= TIMES; seed++) {
        const startedAt = performance.now();
        await work({ supply, scale, seed });
        times.push((performance.now() - startedAt) / 1000);
      }
      const median = times.sort((a, b) => a - b)[Math.floor(TIMES / 2)] ?? Infinity;
      report(`${name}, ${supply} supply, ${scale} scale`, median, " s", targetSeconds);
    }
  }
}
