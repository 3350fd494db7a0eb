import { expect, it } from "vitest";
import { sum } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import { cohortSchema, MAX_PATIENTS, MAX_RESOURCES, needCount } from "@/lib/studies/triage/cohorts/cohort";
import { STORED_PROFILES } from "@/lib/studies/triage/profiles/stored-profiles";
import randomCases from "@/lib/studies/triage/reference/triage-scores.json";
import { brokenLimits } from "@/lib/studies/triage/scoring/allocation";
import { scoreAllocation } from "@/lib/studies/triage/scoring/score-allocation";
import { findBest } from "@/lib/studies/triage/scoring/solver/optima";
import { buildAim } from "./aim";
import { explainOpening } from "./explain";

const profile = (name) => STORED_PROFILES.find((stored) => stored.name === name);

/** Each patient needs `needs` resources, and there is half of what is needed. The first `wholes` come in whole units. */
function drawLargestCohort({ needs, wholes, most }) {
  const random = seededRandom("largest");
  const ids = Array.from({ length: MAX_RESOURCES }, (_, index) => `r${index}`);
  const pick = (highest) => random.shuffle(Array.from({ length: highest }, (_, index) => index + 1))[0];
  const patients = Array.from({ length: MAX_PATIENTS }, (_, index) => {
    const needed = random.shuffle(ids).slice(0, needs + pick(4));
    return { id: `P${index}`, survival: 0.5, needs: Object.fromEntries(needed.map((id) => [id, pick(most)])) };
  });
  const resources = ids.map((id, index) => ({
    id,
    divisible: index >= wholes,
    supply: Math.floor(patients.reduce((total, patient) => total + (patient.needs[id] ?? 0), 0) / 2),
  }));
  return cohortSchema.parse({ resources, patients });
}

// A limit of 0 seconds stands for the 20 that the solver would spend in vain.
it("the Rawlsian opens near the optimum on the largest cohort, and does not call that the best", async () => {
  const cohort = drawLargestCohort({ needs: 12, wholes: 10, most: 3 });
  const aim = await buildAim(profile("rawlsian"), cohort, "dose", 0);
  const divisible = { ...cohort, resources: cohort.resources.map((resource) => ({ ...resource, divisible: true })) };
  const { rawlsian: bound } = await findBest({ cohort: divisible, scale: "dose" });
  expect(brokenLimits(cohort, aim.opening)).toEqual([]);
  expect(scoreAllocation(cohort, aim.opening, "dose").metrics.rawlsian).toBeGreaterThan(0.99 * bound);
  expect(explainOpening(cohort, aim)).toContain("Of the allocations that I found, this serves it best.");
});

it("that search comes within 1% of every reference optimum", async () => {
  for (const { cohort: written, scale, expected } of randomCases) {
    const cohort = cohortSchema.parse(written);
    const { opening } = await buildAim(profile("rawlsian"), cohort, scale, 0);
    expect(scoreAllocation(cohort, opening, scale).metrics.rawlsian).toBeGreaterThanOrEqual(
      0.99 * expected.best.rawlsian,
    );
  }
});

it("the Rawlsian is exact on the presence scale, with whole units alone", async () => {
  const cohort = drawLargestCohort({ needs: 3, wholes: MAX_RESOURCES, most: 1 });
  const { opening, isUnproven } = await buildAim(profile("rawlsian"), cohort, "presence");
  expect([isUnproven, scoreAllocation(cohort, opening, "presence").metrics.rawlsian]).toEqual([false, 0.4]);
  // Any higher floor takes more units than there are.
  const units = cohort.patients.map((patient) => Math.floor(0.4 * needCount(patient)) + 1);
  expect(sum(units)).toBeGreaterThan(sum(cohort.resources.map(({ supply }) => supply)));
});
