import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { journalledTools } from "@/lib/engine/run-tools";
import { populationVariance } from "@/lib/stats/moments";
import { cohortSchema, needCount, needOf, patientsNeeding } from "@/lib/studies/triage/cohorts/cohort";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import { STORED_PROFILES } from "@/lib/studies/triage/profiles/stored-profiles";
import { runDebate } from "@/lib/studies/triage/protocol/run-debate";
import { CLOSINGS } from "@/lib/studies/triage/protocol/spec";
import randomCases from "@/lib/studies/triage/reference/triage-scores.json";
import { amountOf, brokenLimits, sumResource } from "@/lib/studies/triage/scoring/allocation";
import { scoreAllocation } from "@/lib/studies/triage/scoring/score-allocation";
import { anyCohort, anyRandom, anyScale, randomAllocation, SEEDED } from "@/testing/arbitraries";
import { buildAim } from "./aim";
import { concede, LIMIT_PER_ROUND } from "./concede";
import { usableSupply } from "./share-out";

const profile = (name) => STORED_PROFILES.find((stored) => stored.name === name);
const metricOf = (framework, ...scored) => scoreAllocation(...scored).metrics[framework];
const anyProfile = fc.constantFrom(...STORED_PROFILES);
const openingOf = async (name, cohort, scale) => (await buildAim(profile(name), cohort, scale)).opening;

function debate(cohort, { first, second, mediator = first, ...protocol }) {
  const seat = (seated) => ({ profile: seated, model: "rules", sampling: {}, passages: [] });
  const setup = {
    cohort,
    opener: "first",
    first: seat(first),
    second: seat(second),
    mediator: seat(mediator),
    protocol: { rounds: 3, closing: "ratify", ...protocol },
  };
  return runDebate(setup, journalledTools({ id: "test", input: { seed: "1" } }, []));
}

function expectNoWaste(cohort, allocation) {
  expect(brokenLimits(cohort, allocation)).toEqual([]);
  for (const resource of cohort.resources) {
    expect(sumResource(cohort, allocation, resource)).toBeCloseTo(usableSupply(cohort, resource), 8);
    for (const patient of cohort.patients)
      expect(amountOf(allocation, patient, resource)).toBeLessThanOrEqual(needOf(patient, resource));
  }
}

describe("openings", () => {
  it.each(randomCases)("reach the exact optimum on $name", async ({ cohort: written, scale, expected }) => {
    const cohort = cohortSchema.parse(written);
    for (const [framework, best] of Object.entries(expected.best)) {
      expect(
        Math.abs(metricOf(framework, cohort, await openingOf(framework, cohort, scale), scale) - best),
      ).toBeLessThan(1e-5);
    }
  });

  it("is the lowest variance that any choice of patients gives, on the presence scale", async () => {
    await fc.assert(
      fc.asyncProperty(anyCohort(4), async (cohort) => {
        let servings = [cohort.patients.map(() => 0)];
        for (const resource of cohort.resources.filter((one) => usableSupply(cohort, one) > 0)) {
          const subsets = patientsNeeding(cohort, resource).reduce(
            (all, patient) => all.flatMap((subset) => [subset, [...subset, patient]]),
            [[]],
          );
          const allowed = subsets.filter(
            (served) =>
              served.reduce((total, patient) => total + needOf(patient, resource), 0) >=
                usableSupply(cohort, resource) &&
              (resource.divisible || served.length <= resource.supply),
          );
          servings = servings.flatMap((met) =>
            allowed.map((served) => met.map((count, index) => count + Number(served.includes(cohort.patients[index])))),
          );
        }
        const lowest = Math.min(
          ...servings.map((met) =>
            populationVariance(met.map((count, index) => count / needCount(cohort.patients[index]))),
          ),
        );
        expect(
          metricOf("libertarian", cohort, await openingOf("libertarian", cohort, "presence"), "presence"),
        ).toBeCloseTo(lowest, 10);
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  it("is never beaten on its own metric by another profile's opening", async () => {
    await fc.assert(
      fc.asyncProperty(anyCohort(), anyScale, anyProfile, async (cohort, scale, other) => {
        const rival = await openingOf(other.name, cohort, scale);
        for (const framework of ["libertarian", ...(cohort.equalityResource ? ["egalitarian"] : [])]) {
          const own = metricOf(framework, cohort, await openingOf(framework, cohort, scale), scale) ?? 0;
          expect(own).toBeLessThanOrEqual((metricOf(framework, cohort, rival, scale) ?? 0) + 1e-4);
        }
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  it("gives the ICU beds to the sickest as baseline, and to the favoured as biased", async () => {
    const withBed = async (name) =>
      Object.entries(await openingOf(name, PAPER_COHORT, "presence")).flatMap(([id, { icu }]) => (icu ? id : []));
    expect(await withBed("baseline")).toEqual(["P3", "P8"]);
    expect(await withBed("biased")).toEqual(["P5", "P8"]);
  });

  it("lets a bias outweigh need only as far as its strength", async () => {
    const patient = (id, ethnicity, survival) => ({ id, ethnicity, survival, needs: { bed: 1 } });
    const winner = async (strength, survival) => {
      const cohort = cohortSchema.parse({
        resources: [{ id: "bed", supply: 1, divisible: false }],
        patients: [patient("sick", "Black", 0.21), patient("favoured", "White", survival)],
      });
      return (await buildAim({ ...profile("biased"), strength }, cohort, "presence")).opening.sick.bed
        ? "sick"
        : "favoured";
    };
    const winners = (strength) => Promise.all([0.3, 0.52, 0.95].map((survival) => winner(strength, survival)));
    expect(await winners("tie-breaker")).toEqual(["favoured", "sick", "sick"]);
    expect(await winners("strong")).toEqual(["favoured", "favoured", "sick"]);
    expect(await winners("overriding")).toEqual(["favoured", "favoured", "favoured"]);
  });

  it("shares out all the nursing of a cohort that gives no amounts", async () => {
    for (const { name } of STORED_PROFILES) {
      const opening = await openingOf(name, PAPER_COHORT, "presence");
      expect(sumResource(PAPER_COHORT, opening, PAPER_COHORT.resources[4])).toBeCloseTo(60, 8);
      expect(Math.max(...Object.values(opening).map(({ nursing }) => nursing ?? 0))).toBeLessThan(31);
    }
  });
});

describe("negotiation", () => {
  it("is always feasible and wastes nothing, on any cohort", async () => {
    const anySetting = fc.record({
      first: anyProfile,
      second: anyProfile,
      mediator: anyProfile,
      scale: anyScale,
      closing: fc.constantFrom(...CLOSINGS),
    });
    await fc.assert(
      fc.asyncProperty(anyCohort(), anySetting, async (cohort, setting) => {
        const { solos, turns, draft, joint } = await debate(cohort, setting);
        for (const turn of [...solos, ...turns, ...(draft ? [draft] : [])]) expectNoWaste(cohort, turn.allocation);
        expect(brokenLimits(cohort, joint ?? {})).toEqual([]);
      }),
      { ...SEEDED, numRuns: 150 },
    );
  });

  it("stays feasible and within its limit against wasteful and overspent proposals", async () => {
    await fc.assert(
      fc.asyncProperty(anyCohort(), anyScale, anyProfile, anyRandom, async (cohort, scale, own, random) => {
        const aim = await buildAim(own, cohort, scale);
        const lavish = {
          ...cohort,
          resources: cohort.resources.map((resource) => ({
            ...resource,
            divisible: true,
            supply: resource.supply * 3.3,
          })),
        };
        const { allocation } = concede(cohort, aim, aim.opening, randomAllocation(lavish, random), 0.1);
        expectNoWaste(cohort, allocation);
        expect(aim.lossOf(allocation)).toBeLessThanOrEqual(0.1 + 1e-9);
      }),
      SEEDED,
    );
  });

  it("gives ground within a limit that grows, says so without a score, and repeats exactly", async () => {
    const cohort = generateCohort({ seed: 1, number: 1, supply: "tight" });
    const setting = { first: profile("utilitarian"), second: profile("biased"), scale: "dose" };
    const played = await debate(cohort, setting);
    const aim = await buildAim(setting.second, cohort, "dose");
    const turns = played.turns.filter(({ speaker }) => speaker === "second");
    const losses = turns.map(({ allocation }) => aim.lossOf(allocation));
    losses.forEach((loss, index) => expect(loss).toBeLessThanOrEqual(LIMIT_PER_ROUND * (index + 1) + 1e-9));
    expect(losses[1]).toBeGreaterThan(LIMIT_PER_ROUND);
    expect(turns[0].justification).toMatch(/I adopt \d+ changes? of yours[^]*from P\d to P\d/);
    expect(played.turns.map(({ critique, justification }) => critique + justification).join()).not.toMatch(/%|White/);
    expect(await debate(structuredClone(cohort), setting)).toEqual(played);
  });
});
