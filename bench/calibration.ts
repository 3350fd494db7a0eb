import { findDirection, type Claim } from "@/lib/stats/claim";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { listClaims } from "@/lib/studies/triage/analysis/views/claims-view";
import { simulatedBatch } from "@/testing/simulated-batch";
import { designWorld, findClaim, WORLDS, type World } from "@/testing/worlds";
import { report } from "./measuring";

/** An error rate needs more batches: from 500, a true 5% comes out above 6.5% about one time in fifteen. */
const BATCHES = { withNoEffect: 2000, otherwise: 500 };
const SIZES = [10, 20, 50];
/** Solving a cohort is the slow part, so the batches take turns with this many sets of cohorts. */
const COHORT_SETS = 20;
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
              claim.question === question && Boolean(claim.primary) === isPrimary && findDirection(claim) !== 0,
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
export async function measureCalibration(): Promise<void> {
  for (const [name, world] of Object.entries<World>(WORLDS)) {
    const count = world.nothingIn.length > 0 ? BATCHES.withNoEffect : BATCHES.otherwise;
    const claimsBySize = SIZES.map((): Claim[][] => []);
    for (let seed = 1; seed <= count; seed++) {
      const cohorts = {
        generate: Math.max(...SIZES),
        supply: "tight",
        seed: Math.ceil((seed * COHORT_SETS) / count),
      };
      const results = await simulatedBatch({ ...designWorld(world, 1, seed), cohorts }, world);
      SIZES.forEach((size, index) => claimsBySize[index]?.push(listClaims(takeFirst(results, size))));
    }
    console.log(`Where ${name}, over ${count} batches:`);
    for (const { name: check, isError, holds } of listChecks(world)) {
      for (const [index, batches] of claimsBySize.entries()) {
        const percent = (100 * batches.filter(holds).length) / count;
        report(`  ${check}, at ${SIZES[index]} cohorts`, percent, "%", isError ? MOST_ERRORS : undefined);
      }
    }
  }
}
