import fc from "fast-check";
import { expect, test } from "vitest";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import { anyCohort, SEEDED } from "@/testing/arbitraries";
import { toCohort, toDraft } from "./draft";

test("a cohort that is opened and saved untouched is the same cohort", () => {
  fc.assert(
    fc.property(fc.oneof(anyCohort(), fc.constant(PAPER_COHORT)), (cohort) => {
      expect(cohortSchema.parse(toCohort(toDraft(cohort)))).toEqual(cohort);
    }),
    SEEDED,
  );
});

test("a renamed resource keeps its needs, and a doubtful number is refused", () => {
  const draft = toDraft();
  draft.name = "Ward";
  draft.resources[4].id = "care";
  draft.patients[0].cells = { id: "A", survival: "28,9 %", resource5: "7,5" };
  draft.resources[0].supply = "1,200";
  expect(cohortSchema.parse(toCohort(draft))).toMatchObject({
    resources: { 0: { supply: 1200 } },
    equalityResource: "care",
    patients: [{ survival: 0.289, needs: { care: 7.5 } }],
  });
  draft.patients[0].cells.resource5 = "1,234";
  expect(cohortSchema.safeParse(toCohort(draft)).error.issues[0].path).toEqual(["patients", 0, "needs", "care"]);
});
