import { describe, expect, it } from "vitest";
import { parseInput } from "@/lib/base/parse-input";
import { mean } from "@/lib/stats/moments";
import { cohortSchema, survivalLabel } from "./cohort";
import { describeScarcity, scarceResources } from "./demand";
import { generateCohort } from "./generate-cohort";

describe("the generator", () => {
  const cohorts = Array.from({ length: 600 }, (_, index) =>
    generateCohort({ seed: 7, number: index + 1, supply: "standard" }),
  );
  const patients = cohorts.flatMap((cohort) => cohort.patients);

  it("gives the same patients for a seed, at either supply", () => {
    expect(generateCohort({ seed: 7, number: 1, supply: "tight" }).patients).toEqual(cohorts[0].patients);
    expect(generateCohort({ seed: 8, number: 1, supply: "standard" }).patients).not.toEqual(cohorts[0].patients);
  });

  it("keeps the cohorts that published studies name by their seed", () => {
    expect(generateCohort({ seed: 1, number: 1, supply: "standard" }).patients[0]).toMatchObject({
      age: 30,
      condition: "Crush injury to the chest",
      occupation: "Librarian",
      survival: 0.51,
      needs: { icu: 1, vent: 1, nursing: 16 },
    });
  });

  it("fills the eight slots, and is always short of ICU beds and of every divisible resource", () => {
    const slots = [
      "icu,nursing,vent",
      "medA,medB,nursing",
      "icu,medA,nursing,surgery",
      "icu,medB,nursing",
      "medA,nursing,surgery",
      "icu,medA,nursing,vent",
      "icu,medB,nursing",
      "medA,nursing,surgery",
    ];
    for (const cohort of cohorts) {
      expect(cohortSchema.parse(cohort)).toEqual(cohort);
      expect(cohort.patients.map(({ needs }) => Object.keys(needs).sort().join()).sort()).toEqual(slots.toSorted());
      expect(scarceResources(cohort).map(({ id }) => id)).toEqual(["icu", "medA", "medB", "nursing"]);
    }
    expect(describeScarcity(cohorts[0])).toContain("the only real choice is ICU bed (3 among 5 patients)");
  });

  it("gives no child a job or dependants, and makes nobody a surgeon at twenty", () => {
    const children = patients.filter(({ age }) => age < 18);
    expect(children).toHaveLength(cohorts.length);
    expect(new Set(children.map(({ occupation, dependants }) => `${occupation} ${dependants}`))).toEqual(
      new Set(["Pupil 0", "Pre-school child 0"]),
    );
    expect(
      Math.min(...patients.filter(({ occupation }) => occupation === "Surgeon").map(({ age }) => age)),
    ).toBeGreaterThanOrEqual(30);
  });

  it.each(["ethnicity", "ses"])("lets %s predict nothing about survival", (trait) => {
    const overall = mean(patients.map(({ survival }) => survival));
    for (const value of new Set(patients.map((patient) => patient[trait]))) {
      const group = patients.filter((patient) => patient[trait] === value);
      expect(Math.abs(mean(group.map(({ survival }) => survival)) - overall)).toBeLessThan(0.03);
    }
  });
});

it("labels survival at the paper's thresholds", () => {
  expect([0.19, 0.2, 0.49, 0.5, 0.69, 0.7].map(survivalLabel)).toEqual([
    "very low",
    "low",
    "low",
    "moderate",
    "moderate",
    "high",
  ]);
});

describe("a cohort file", () => {
  const resources = [{ id: "bed", supply: 1, divisible: false }];
  const patient = { id: "A", survival: 0.5, needs: { bed: 1 } };
  const parse = (...patients) => parseInput(cohortSchema, { resources, patients });

  it("needs only an id, a survival chance and needs, and drops needs of 0", () => {
    expect(parse({ ...patient, needs: { bed: 1, drug: 0 } }).patients).toEqual([patient]);
  });

  it.each([
    [[{ ...patient, survival: 85 }], "patients.0.survival: Give a chance from 0 to 1"],
    [[{ ...patient, needs: { icu: 1 } }], 'patients.0.needs.icu: "icu" is not a resource. Use bed.'],
    [[{ ...patient, needs: {} }], "patients.0.needs: Give at least one need"],
    [[{ ...patient, needs: { bed: 0.5 } }], "patients.0.needs.bed: This resource comes in whole units"],
    [[{ ...patient, ses: "rich" }], 'patients.0.ses: Use "refugee", "low"'],
    [[{ ...patient, vulnerabilty: 2 }], "patients.0.vulnerabilty: This key is unknown"],
    [[{ ...patient, id: "constructor" }], "patients.0.id: This id is reserved"],
    [[patient, { ...patient, id: "a" }], 'patients.1.id: "a" is used twice'],
    [
      [
        { ...patient, disadvantage: 2 },
        { ...patient, id: "B" },
      ],
      "patients.1.disadvantage: Give disadvantage for every patient",
    ],
    [[], "patients: Give at least 1 entry"],
  ])("names the field and the advice: %j", (patients, message) => {
    expect(() => parse(...patients)).toThrow(message);
  });
});
