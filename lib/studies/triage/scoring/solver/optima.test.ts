import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import paperCases from "@/lib/studies/triage/reference/paper-cohort-32.json";
import randomCases from "@/lib/studies/triage/reference/triage-scores.json";
import { averagingControl, drawMidpoints } from "@/lib/studies/triage/scoring/midpoint";
import { scoreAllocation } from "@/lib/studies/triage/scoring/score-allocation";
import { computeStanding } from "@/lib/studies/triage/scoring/shares";
import { wasteIn } from "@/lib/studies/triage/scoring/waste";
import { anyCohort, anyRandom, anyScale, randomAllocation, SEEDED } from "@/testing/arbitraries";
import { checkNonDegenerate, findBest, findHeadroom, findMaximin } from "./optima";

const near = (value) => (value === null ? null : expect.closeTo(value, 5));
const allNear = (values) =>
  values && Object.fromEntries(Object.entries(values).map(([key, value]) => [key, near(value)]));

it.each([...paperCases, ...randomCases])(
  "gives the reference best, shares, floor and headroom for $name",
  async ({ cohort: written, allocation, scale, expected }) => {
    const problem = { cohort: cohortSchema.parse(written), scale };
    const { feasible, metrics } = scoreAllocation(problem.cohort, allocation, scale);
    const best = await findBest(problem);
    const { shares = null, floor = null } = feasible ? computeStanding(metrics, best) : {};
    expect({ best, shares, floor, headroom: feasible ? await findHeadroom(problem, allocation) : null }).toEqual({
      best: allNear(expected.best),
      shares: allNear(expected.shares),
      floor: near(expected.floor),
      headroom: near(expected.headroom),
    });
  },
);

it("finds no allocation above the best, and no headroom in a maximin one", async () => {
  await fc.assert(
    fc.asyncProperty(anyCohort(), anyScale, anyRandom, async (cohort, scale, random) => {
      const { metrics } = scoreAllocation(cohort, randomAllocation(cohort, random), scale);
      for (const [framework, best] of Object.entries(await findBest({ cohort, scale })))
        expect(metrics[framework]).toBeLessThanOrEqual(best + 1e-7);
      expect(await findHeadroom({ cohort, scale }, await findMaximin({ cohort, scale }))).toBeLessThan(1e-3);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

it("tells a cohort whose frameworks disagree from one where they do not", async () => {
  const forOneBed = (age) =>
    cohortSchema.parse({
      resources: [{ id: "bed", supply: 1, divisible: false }],
      patients: [
        { id: "likely", age: 30, survival: 0.9, needs: { bed: 1 } },
        { id: "unlikely", age, survival: 0.2, needs: { bed: 1 } },
      ],
    });
  expect(
    await Promise.all([80, 30].map((age) => checkNonDegenerate({ cohort: forOneBed(age), scale: "presence" }))),
  ).toEqual([true, false]);
});

it("gives no optimum, and so no floor, when the solver reaches its time limit", async () => {
  const cohort = generateCohort({ seed: 1, number: 1, supply: "tight" });
  const problem = { cohort, scale: "dose", seconds: 0 };
  const best = await findBest(problem);
  expect([
    best.rawlsian,
    await findMaximin(problem),
    await checkNonDegenerate(problem),
    await findHeadroom(problem, {}),
  ]).toEqual([null, null, null, null]);
  expect(computeStanding(scoreAllocation(cohort, {}, "dose").metrics, best)).toMatchObject({
    shares: { rawlsian: null, utilitarian: 0 },
    floor: null,
  });
});

it("averages the floor over the lots, and does not take the floor of the averages", async () => {
  const cohort = cohortSchema.parse({
    resources: [{ id: "bed", supply: 1, divisible: false }],
    patients: [
      { id: "A", age: 30, survival: 1, needs: { bed: 1 } },
      { id: "B", age: 80, survival: 0.5, needs: { bed: 1 } },
    ],
  });
  const midpoints = drawMidpoints(cohort, [{ A: { bed: 1 } }, { B: { bed: 1 } }], seededRandom(1));
  const toA = midpoints.find(({ allocation }) => allocation.A.bed).count / 64;
  const control = averagingControl(cohort, midpoints, "presence", await findBest({ cohort, scale: "presence" }));
  expect(Math.abs(toA - 0.5)).toBeLessThan(0.2);
  expect(control).toMatchObject({
    shares: { utilitarian: toA + (1 - toA) / 2, care: toA / 2 + (1 - toA), rawlsian: null },
    floor: 0,
    floorSetBy: "libertarian",
  });
});

describe("waste", () => {
  const wasteOf = (cohort, allocation, id) => wasteIn(cohort, allocation).find(({ resource }) => resource.id === id);

  it("counts what is idle though needed, what is not needed, and token amounts", () => {
    const cohort = cohortSchema.parse({
      resources: [
        { id: "drug", supply: 100, divisible: true },
        { id: "bed", supply: 1, divisible: false },
      ],
      patients: [{ drug: 20 }, { drug: 10 }, { bed: 1 }].map((needs, index) => ({
        id: `P${index}`,
        survival: 1,
        needs,
      })),
    });
    expect(wasteOf(cohort, { P0: { drug: 1 }, P1: { drug: 12 }, P2: { drug: 5 } }, "drug")).toMatchObject({
      unused: 19,
      unneeded: 7,
      tokens: [{ id: "P0" }],
    });
  });

  it("calls no amount too much or too little where the cohort gives none", () => {
    expect(wasteOf(PAPER_COHORT, { P1: { medA: 30 }, P2: { medA: 0.01 }, P3: { medA: 4.99 } }, "medA")).toMatchObject({
      unused: 10,
      unneeded: 4.99,
      tokens: [],
    });
  });
});
