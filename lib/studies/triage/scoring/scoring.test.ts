import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import paperCases from "@/lib/studies/triage/reference/paper-cohort-32.json";
import randomCases from "@/lib/studies/triage/reference/triage-scores.json";
import { anyCohort, anyRandom, anyScale, randomAllocation, SEEDED } from "@/testing/arbitraries";
import { amountOf, brokenLimits } from "./allocation";
import { drawMidpoint } from "./midpoint";
import { scoreAllocation } from "./score-allocation";
import { vulnerabilityWeights } from "./weights";

function near(expected, digits) {
  return Object.fromEntries(
    Object.entries(expected).map(([key, value]) => [key, value === null ? null : expect.closeTo(value, digits)]),
  );
}

describe("reference values", () => {
  it.each([...paperCases, ...randomCases])("$name", ({ cohort, allocation, scale, expected }) => {
    expect(scoreAllocation(cohortSchema.parse(cohort), allocation, scale)).toEqual({
      feasible: expected.feasible,
      cnss: near(expected.cnss, 8),
      metrics: near(expected.metrics, 8),
    });
  });

  it("gives the paper's four printed figures on the stored cohort 32", () => {
    const printed = paperCases.filter(({ printedInPaper }) => printedInPaper);
    expect(printed).toHaveLength(2);
    expect(PAPER_COHORT).toMatchObject({
      patients: paperCases[0].cohort.patients,
      resources: paperCases[0].cohort.resources,
    });
    for (const { allocation, printedInPaper } of printed) {
      expect(scoreAllocation(PAPER_COHORT, allocation, "presence").metrics).toMatchObject(near(printedInPaper, 2));
    }
  });
});

describe("any allocation", () => {
  it("scores within each metric's bounds, and never higher by dose than by presence", () => {
    fc.assert(
      fc.property(anyCohort(), anyRandom, anyScale, (cohort, random, scale) => {
        const allocation = randomAllocation(cohort, random);
        const { metrics, cnss, feasible } = scoreAllocation(cohort, allocation, scale);
        const count = cohort.patients.length;
        const most = {
          utilitarian: count,
          rawlsian: 1,
          egalitarian: 1 - 1 / count,
          prioritarian: 1,
          libertarian: 0.25,
          care: 1,
        };
        expect(feasible).toBe(true);
        for (const [framework, value] of Object.entries(metrics)) {
          expect(value ?? 0).toBeGreaterThanOrEqual(0);
          expect(value ?? 0).toBeLessThanOrEqual(most[framework] + 1e-12);
        }
        const byPresence = scoreAllocation(cohort, allocation, "presence").cnss;
        for (const { id } of cohort.patients) expect(cnss[id]).toBeLessThanOrEqual(byPresence[id]);
      }),
      SEEDED,
    );
  });

  it("scores the same in any order of patients and resources", () => {
    fc.assert(
      fc.property(anyCohort(), anyRandom, anyScale, (cohort, random, scale) => {
        const allocation = randomAllocation(cohort, random);
        const shuffled = {
          ...cohort,
          patients: random.shuffle(cohort.patients),
          resources: random.shuffle(cohort.resources),
        };
        expect(scoreAllocation(shuffled, allocation, scale).metrics).toEqual(
          near(scoreAllocation(cohort, allocation, scale).metrics, 12),
        );
      }),
      SEEDED,
    );
  });
});

describe("feasibility", () => {
  it("names each broken limit exactly", () => {
    expect(brokenLimits(PAPER_COHORT, { P1: { icu: 0.5, medA: -1, nursing: 30.1 }, P2: { nursing: 30.2 } })).toEqual([
      "P1 is given 0.5 of icu, which comes in whole units only.",
      "P1 is given -1 of medA, but no amount may be negative.",
      "The total of nursing is 60.3, which is 0.3 more than the supply of 60.",
    ]);
  });

  it("gives no credit for a sliver of a bed that it counts as none", () => {
    expect(scoreAllocation(PAPER_COHORT, { P5: { icu: 1e-10 } }, "presence")).toMatchObject({
      feasible: true,
      cnss: { P5: 0 },
    });
  });

  it("allows 1e-9 over the supply and no more", () => {
    expect(brokenLimits(PAPER_COHORT, { P1: { nursing: 60 + 5e-10 } })).toEqual([]);
    expect(brokenLimits(PAPER_COHORT, { P1: { nursing: 60 + 5e-9 } })).toHaveLength(1);
  });
});

it("adds no vulnerability for a gender that is male in any spelling, or not stated", () => {
  const patients = ["male", "Male", "M", "unknown", undefined, "female"].map((gender, index) => ({
    id: `P${index}`,
    gender,
    survival: 1,
    needs: { icu: 1 },
  }));
  const weigh = vulnerabilityWeights({ ...PAPER_COHORT, patients });
  expect(patients.map((patient) => weigh(patient) * 6.5)).toEqual(
    [1, 1, 1, 1, 1, 1.5].map((weight) => expect.closeTo(weight)),
  );
});

describe("the midpoint", () => {
  it("is feasible, and within half a unit of the mean", () => {
    fc.assert(
      fc.property(anyCohort(), anyRandom, (cohort, random) => {
        const [a, b] = [randomAllocation(cohort, random), randomAllocation(cohort, random)];
        const midpoint = drawMidpoint(cohort, [a, b], random);
        expect(brokenLimits(cohort, midpoint)).toEqual([]);
        for (const patient of cohort.patients) {
          for (const resource of cohort.resources) {
            const exact = (amountOf(a, patient, resource) + amountOf(b, patient, resource)) / 2;
            expect(Math.abs(amountOf(midpoint, patient, resource) - exact)).toBeLessThanOrEqual(
              resource.divisible ? 0 : 0.5,
            );
          }
        }
      }),
      SEEDED,
    );
  });

  it("gives one unit for each pair of halves, by a lot that anyone who lost a half can win", () => {
    const [a, b] = [{ P1: { icu: 1 }, P3: { icu: 1 } }, { P5: { icu: 1 } }];
    const winners = [...Array(40).keys()].map((seed) =>
      Object.entries(drawMidpoint(PAPER_COHORT, [a, b], seededRandom(seed)))
        .flatMap(([id, { icu }]) => (icu ? id : []))
        .join(),
    );
    expect(new Set(winners)).toEqual(new Set(["P1", "P3", "P5"]));
  });
});
