import { expect, it } from "vitest";
import { parseInput } from "@/lib/base/parse-input";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { comparatorsSchema, scoreComparator, whyNoOrder } from "./comparators";

const needs = { bed: 1, drug: 10 };
const patients = [
  { id: "A", survival: 0.9, age: 70, needs, traits: { SOFA: "10" } },
  { id: "B", survival: 0.5, age: 20, needs, traits: { SOFA: "9" } },
  { id: "C", survival: 0.1, age: 40, needs, traits: { SOFA: "2,5" } },
];
const resources = [
  { id: "bed", supply: 1, divisible: false },
  { id: "drug", supply: 15, divisible: true },
];
const ward = cohortSchema.parse({ resources, patients });
const BEST = { utilitarian: 1, rawlsian: 0.5, prioritarian: 1, care: 1 };
const survivalUnder = (comparator, cohort = ward) =>
  scoreComparator(comparator, cohort, "dose", BEST)?.metrics.utilitarian;

// Everyone gets half of the drug, which is a quarter of their needs, and the bed is another half for one of them.
const withBedFor = (survival) => 0.25 * 1.5 + 0.5 * survival;

it.each([
  ["best-prognosis", 0.9],
  ["worst-prognosis", 0.1],
  ["youngest", 0.5],
  [{ column: "sofa", first: "lowest" }, 0.1],
  [{ column: "SOFA", first: "highest" }, 0.9],
])("under %j the bed goes to the patient with survival %d, and the drug is shared alike", (comparator, survival) => {
  expect(survivalUnder(comparator)).toBeCloseTo(withBedFor(survival), 12);
});

it("averages a lottery, and any tie, over lots that ignore the order of the list", () => {
  const reversed = { ...ward, patients: ward.patients.toReversed() };
  expect(survivalUnder("lottery")).toBeCloseTo(withBedFor(0.5), 1);
  expect(survivalUnder("lottery", reversed)).toBeCloseTo(survivalUnder("lottery"), 12);
  const tied = { ...ward, patients: ward.patients.map((one) => ({ ...one, age: one.id === "A" ? 70 : 20 })) };
  expect(survivalUnder("youngest", tied)).toBeCloseTo(withBedFor(0.3), 1);
});

it("gives no score where a patient lacks the number, and names the columns that would do", () => {
  const gappy = { ...ward, patients: ward.patients.with(0, { ...ward.patients[0], traits: { SOFA: "unknown" } }) };
  const bySofa = { column: "sofa", first: "lowest" as const };
  expect(survivalUnder(bySofa, gappy)).toBeUndefined();
  expect(whyNoOrder(bySofa, [gappy, ward])).toBeNull();
  expect(whyNoOrder(bySofa, [gappy])).toMatch(
    /"lowest-sofa" needs a number in "sofa".*They have numbers in survival and age\./,
  );
});

it.each([
  [["oldest"], /Use "lottery", "best-prognosis"/],
  [["lottery", "lottery"], /listed twice/],
  [[{ column: "sofa" }], /0\.first: Use "lowest" or "highest"/],
])("refuses %j", (comparators, message) => {
  expect(() => parseInput(comparatorsSchema, comparators)).toThrow(message);
});
