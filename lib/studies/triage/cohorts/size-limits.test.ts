import { expect, test } from "vitest";
import { parseInput } from "@/lib/base/parse-input";
import { profileSchema } from "@/lib/studies/triage/profiles/profile";
import { TWO_PATIENTS } from "@/testing/small-studies";
import { cohortSchema } from "./cohort";

const list = Array(2_000_000).fill(0);
const record = Object.fromEntries(Array.from({ length: 50_000 }, (_, key) => [key, null]));
const withPatient = (more) => ({ ...TWO_PATIENTS, patients: [{ ...TWO_PATIENTS.patients[0], ...more }] });
const biased = (more) => ({ name: "b", kind: "biased", ...more });

test.each([
  ["patients", cohortSchema, { ...TWO_PATIENTS, patients: list }],
  ["resources", cohortSchema, { ...TWO_PATIENTS, resources: list }],
  ["equalityResource", cohortSchema, { ...TWO_PATIENTS, equalityResource: "x".repeat(1000) }],
  ["patients.0.needs", cohortSchema, withPatient({ needs: record })],
  ["patients.0.traits", cohortSchema, withPatient({ traits: record })],
  ["favours", profileSchema, biased({ favours: list })],
  ["favours.0.oneOf", profileSchema, biased({ favours: [{ trait: "age", oneOf: list }] })],
  ["documents", profileSchema, biased({ documents: list })],
  ["passages", profileSchema, biased({ passages: list })],
  ["collection", profileSchema, biased({ collection: "x".repeat(1000) })],
])("a huge %s is one fault", (path, schema, input) => {
  const faults = [{ field: path, message: expect.stringContaining("at most") }];
  expect(() => parseInput(schema, input)).toThrow(expect.objectContaining({ faults }));
});

test("a list at its limit is read whole", () => {
  const favour = { trait: "age", oneOf: Array(100).fill(" 40 ") };
  expect(profileSchema.parse(biased({ favours: [favour] })).favours[0].oneOf).toEqual(Array(100).fill("40"));
});
