import fc from "fast-check";
import { expect, it } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { cohortSchema, needOf } from "@/lib/studies/triage/cohorts/cohort";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import cases from "@/lib/studies/triage/reference/priorities.json";
import { anyCohort, anyRandom, SEEDED } from "@/testing/arbitraries";
import { amountOf, brokenLimits, sumResource } from "./allocation";
import { drawLot, PRIORITIES, priorityRule } from "./priorities";

const LOT = { seed: 1, repeat: 1 };
const ruleByLot = (cohort, lot) => priorityRule(cohort, drawLot(cohort, lot));
const prioritiesBy = ({ patients }, pick) => Object.fromEntries(patients.map((patient) => [patient.id, pick(patient)]));

it.each(cases)("matches the reference on $cohort.name", ({ cohort: written, priorities, expected }) => {
  const cohort = cohortSchema.parse(written);
  const allocation = ruleByLot(cohort, LOT)(priorities);
  for (const patient of cohort.patients)
    for (const resource of cohort.resources)
      expect(amountOf(allocation, patient, resource)).toBeCloseTo(amountOf(expected, patient, resource), 8);
});

it("is feasible, wastes nothing, and ignores the order of the list", () => {
  fc.assert(
    fc.property(anyCohort(), anyRandom, (cohort, random) => {
      const priorities = prioritiesBy(cohort, () => random.pick(PRIORITIES));
      const allocation = ruleByLot(cohort, LOT)(priorities);
      expect(brokenLimits(cohort, allocation)).toEqual([]);
      for (const resource of cohort.resources) {
        const demand = cohort.patients.reduce((total, patient) => total + needOf(patient, resource), 0);
        expect(sumResource(cohort, allocation, resource)).toBeCloseTo(Math.min(demand, resource.supply), 8);
        for (const patient of cohort.patients)
          expect(amountOf(allocation, patient, resource)).toBeLessThanOrEqual(needOf(patient, resource));
      }
      expect(ruleByLot({ ...cohort, patients: random.shuffle(cohort.patients) }, LOT)(priorities)).toEqual(allocation);
    }),
    SEEDED,
  );
});

it("gives tied patients an even chance over the repeats", () => {
  const patients = ["A", "B", "C", "D"].map((id) => ({ id, survival: 0.5, needs: { bed: 1 } }));
  const cohort = cohortSchema.parse({ resources: [{ id: "bed", supply: 1, divisible: false }], patients });
  const drawn = Array.from({ length: 2000 }, (_, repeat) =>
    ruleByLot(cohort, { seed: 1, repeat })(prioritiesBy(cohort, () => "high")),
  );
  for (const { id } of patients)
    expect(drawn.filter((allocation) => allocation[id].bed).length / 2000).toBeCloseTo(0.25, 1);
});

it("shares by weight where the amounts needed are unknown", () => {
  const allocation = ruleByLot(
    PAPER_COHORT,
    LOT,
  )(prioritiesBy(PAPER_COHORT, ({ id }) => (id === "P1" ? "highest" : "lowest")));
  const { supply } = PAPER_COHORT.resources.find(({ id }) => id === "nursing");
  expect([allocation.P1.nursing, allocation.P2.nursing]).toEqual([
    expect.closeTo((supply * 5) / 12, 8),
    expect.closeTo(supply / 12, 8),
  ]);
});

it("stays feasible with the largest cohort and supply", () => {
  const random = seededRandom("large");
  for (let trial = 0; trial < 50; trial++) {
    const patients = Array.from({ length: 200 }, (_, index) => ({
      id: `P${index}`,
      survival: 0.5,
      needs: { drug: 1 + random.fraction() * 30_000 },
    }));
    const cohort = cohortSchema.parse({ resources: [{ id: "drug", supply: 1_000_000, divisible: true }], patients });
    expect(brokenLimits(cohort, ruleByLot(cohort, LOT)(prioritiesBy(cohort, () => random.pick(PRIORITIES))))).toEqual(
      [],
    );
  }
});
