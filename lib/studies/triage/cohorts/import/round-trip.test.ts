import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cohortSchema, STATUSES } from "@/lib/studies/triage/cohorts/cohort";
import { cohortFile, TEMPLATE } from "@/lib/studies/triage/cohorts/cohort-file";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import { SEEDED } from "@/testing/arbitraries";
import { readTable } from "@/testing/read-table";

describe("an export reads back as it was", () => {
  const FORMATS = ["csv", "xlsx", "json"] as const;
  const anyText = fc.constantFrom(
    "Café; “bar”",
    'a "quoted", thing',
    "=1+1",
    "'=x",
    "-5",
    "-99",
    ".a",
    "9999",
    "White British",
    "007",
    "1,234",
    "<b>&amp;",
    "患者",
    "true",
    "@me",
    "_x000D_",
  );
  const anyName = fc.constantFrom(
    "icu",
    "nursing",
    "medA",
    "ICU bed",
    "sex",
    "survival",
    "income",
    "dialysis",
    "2",
    "=x",
    "needs",
    "血液",
  );
  const anyAmount = fc.oneof(
    fc.constant(9999),
    fc.integer({ min: 1, max: 5000 }),
    fc.integer({ min: 1, max: 9_999_999 }).map((amount) => amount / 1000),
  );
  const anyCohort = fc
    .uniqueArray(
      fc.record(
        { id: anyName, name: anyText, supply: fc.nat(3000), divisible: fc.boolean() },
        { requiredKeys: ["id", "supply", "divisible"] },
      ),
      { minLength: 1, maxLength: 4, selector: ({ id }) => id },
    )
    .chain((resources) => {
      const anyNeed = fc
        .tuple(fc.constantFrom(...resources), anyAmount)
        .map(([{ id, divisible }, amount]) => [id, divisible ? amount : Math.ceil(amount)]);
      const anyPatient = fc.record(
        {
          id: fc.oneof(anyText, fc.constantFrom("supply", "name", "keep", "NA", "1", "Ada Example")),
          age: fc.nat(1300).map((tenths) => tenths / 10),
          gender: fc.constantFrom("female", "male", "non-binary", "two-spirit"),
          ethnicity: fc.constantFrom("White", "Roma", "White British"),
          citizenship: fc.constantFrom("citizen", "stateless"),
          ses: fc.constantFrom(...STATUSES),
          occupation: anyText,
          condition: anyText,
          dependants: fc.constantFrom(0, 3, 99),
          traits: fc.dictionary(anyName, anyText, { minKeys: 1, maxKeys: 2 }),
          survival: fc.oneof(
            fc.nat(1),
            fc.nat(1_000_000).map((chance) => chance / 1_000_000),
          ),
          needs: fc.array(anyNeed, { minLength: 1, maxLength: 3 }).map(Object.fromEntries),
        },
        { requiredKeys: ["id", "survival", "needs"] },
      );
      return fc.record(
        {
          name: anyText,
          resources: fc.constant(resources),
          equalityResource: fc.constantFrom(...resources.map(({ id }) => id)),
          presenceOnly: fc.constant(true),
          patients: fc.uniqueArray(anyPatient, { minLength: 1, maxLength: 4, selector: ({ id }) => id }),
        },
        { requiredKeys: ["name", "resources", "patients"] },
      );
    })
    .map((cohort) => cohortSchema.parse(cohort));

  test.each(FORMATS)("for any cohort, as %s", async (format) => {
    await fc.assert(
      fc.asyncProperty(anyCohort, async (cohort) => {
        const { cohorts, faults } = await readTable(await cohortFile([cohort], format));
        expect(faults).toEqual([]);
        expect(cohorts).toEqual([cohort]);
      }),
      { ...SEEDED, numRuns: 200 },
    );
  });

  test("the template replaces names that are typed over its ids", async () => {
    const typedOver = String(await cohortFile([TEMPLATE], "csv")).replace("P1", "Ada Example");
    expect((await readTable(typedOver)).cohorts).toEqual([TEMPLATE]);
  });

  test.each(FORMATS)("for the template, the paper's cohort and generated ones in one file, as %s", async (format) => {
    const all = [
      TEMPLATE,
      PAPER_COHORT,
      generateCohort({ seed: 1, number: 1, supply: "standard" }),
      generateCohort({ seed: 1, number: 2, supply: "tight" }),
    ];
    expect((await readTable(await cohortFile(all, format))).cohorts).toEqual(all);
  });
});
