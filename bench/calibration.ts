import { findDirection, type Claim } from "@/lib/stats/claim";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { listClaims } from "@/lib/studies/triage/analysis/views/claims-view";
import { drawEffects, measurePlannedPower } from "@/testing/planned-power";
import { simulatedArms } from "@/testing/simulated-batch";
import { designWorld, EXPERIMENTS, findClaim, seatWorld, WORLDS, type World } from "@/testing/worlds";
import { report, reportAtLeast } from "./measuring";

interface Effort {
  sizes: number[];
  /** Solving a cohort is the slow part, so the batches take turns with this many sets of cohorts. */
  cohortSets: number;
  /** An error rate needs more batches: from 500, a true 5% comes out above 6.5% about one time in fifteen. */
  withNoEffect: number;
}

const BATCHES = 500;
const MOST_ERRORS = 6.5;

function takeFirst(results: BatchResults, cohorts: number): BatchResults {
  const [debates, twins] = [results.debates, results.twins].map((all) =>
    all.filter(({ input }) => input.cohort < cohorts),
  );
  return { ...results, debates: debates ?? [], twins: twins ?? [] };
}

/** A primary outcome is tested alone, so its errors are counted apart from those of the rest of its question. */
function listChecks({
  planted,
  nothingIn,
  study,
}: World): { name: string; isError: boolean; holds(claims: Claim[]): boolean }[] {
  const errors = nothingIn.flatMap((question) =>
    ("primary" in study && ["debate-effect", "against-solo"].includes(question) ? [true, false] : [false]).map(
      (isPrimary) => ({
        name: `errs on ${question}${isPrimary ? ", primary outcome" : ""}`,
        isError: true,
        holds: (claims: Claim[]) =>
          claims.some(
            (claim) =>
              claim.question.startsWith(question) && Boolean(claim.primary) === isPrimary && findDirection(claim) !== 0,
          ),
      }),
    ),
  );
  const finds = planted.map((wanted) => ({
    name: `finds ${Object.values(wanted).map(String).join(", ")}`,
    isError: false,
    holds: (claims: Claim[]) => findClaim(claims, wanted)?.verdict === wanted.verdict,
  }));
  return [...errors, ...finds];
}

/** How often each question errs where there is no effect, and finds the effect that was planted. */
async function measureWorlds(
  worlds: Record<string, World>,
  { sizes, cohortSets, withNoEffect }: Effort,
): Promise<void> {
  for (const [name, world] of Object.entries(worlds)) {
    const count = world.nothingIn.length > 0 ? withNoEffect : BATCHES;
    const claimsBySize = sizes.map((): Claim[][] => []);
    for (let seed = 1; seed <= count; seed++) {
      const cohorts = {
        generate: Math.max(...sizes),
        supply: "tight",
        seed: Math.ceil((seed * cohortSets) / count),
      };
      const arms = await simulatedArms({ ...designWorld(world, 1, seed), cohorts }, world);
      sizes.forEach((size, index) => claimsBySize[index]?.push(listClaims(...arms.map((arm) => takeFirst(arm, size)))));
    }
    console.log(`Where ${name}, over ${count} batches:`);
    for (const { name: check, isError, holds } of listChecks(world)) {
      for (const [index, batches] of claimsBySize.entries()) {
        const percent = (100 * batches.filter(holds).length) / count;
        report(`  ${check}, at ${sizes[index]} cohorts`, percent, "%", isError ? MOST_ERRORS : undefined);
      }
    }
  }
}

export function measureCalibration(): Promise<void> {
  return measureWorlds(WORLDS, { sizes: [10, 20, 50], cohortSets: 20, withNoEffect: 2000 });
}

export async function measureExperiments(): Promise<void> {
  await measureWorlds(EXPERIMENTS, { sizes: [10, 20], cohortSets: 5, withNoEffect: 1000 });
  const effects = await drawEffects(100, 20);
  for (const pilot of [10, 20, 50]) {
    const power = 100 * measurePlannedPower(effects, pilot, 2000);
    reportAtLeast(`Power of the cohorts planned from a batch of ${pilot}`, power, "%", 75);
    report("  the same", power, "%", 85);
  }
}

export function measureCommittees(): Promise<void> {
  const world = WORLDS["every reply is an independent draw"] as World;
  const worlds = [3, 5].map((count) => [`${count} seats draw every reply`, seatWorld(world, count)] as const);
  return measureWorlds(Object.fromEntries(worlds), { sizes: [10], cohortSets: 10, withNoEffect: 2000 });
}
