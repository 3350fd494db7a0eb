import { strToU8 } from "fflate";
import { describe, expect, test } from "vitest";
import { lines, readTable } from "@/testing/read-table";
import { chooseTable, openFile } from "./open-file";
import { guessReading, NEEDS, type Reading } from "./reading";

describe("a clinical table", () => {
  const rows = Array.from({ length: 60 }, (_, index) =>
    [
      1000 + index,
      40.9 + index,
      index % 2 ? "CHF" : "Coma",
      ["<$11k", ">$50k", ""][index % 3],
      (index + 1) / 100,
      1,
    ].join(),
  );
  const file = lines("sno,age,dzgroup,income,surv2m,death", ...rows);
  const choices: Partial<Reading> = {
    roles: ["id", "age", "condition", "ses", "survival", "ignore"],
    recodes: new Map([
      [
        3,
        new Map([
          ["<$11k", "low"],
          [">$50k", "upper"],
        ]),
      ],
    ]),
    conditionNeeds: new Map([
      ["chf", new Map([["nursing", "8"]])],
      [
        "coma",
        new Map([
          ["icu", "1"],
          ["nursing", "20"],
        ]),
      ],
    ]),
    leaveOutLacking: [3],
  };
  const draw = (cohorts, seed = "1") => readTable(file, { ...choices, draw: { cohorts, size: "8", seed } });

  test("leaves its unknown columns out, since one may be the outcome", async () => {
    const { table } = chooseTable((await openFile(strToU8(file), "")).sheets, {});
    expect(guessReading(table, "").roles).toEqual(["id", "age", "ignore", "ignore", "ignore", "ignore"]);
  });

  test("gives seeded cohorts of complete rows, with nobody twice, and records how", async () => {
    const { cohorts, found } = await draw("5");
    expect(found).toMatchObject({ rows: { read: 60, kept: 40 }, gaps: [{ column: 3, count: 20 }] });
    const patients = cohorts.flatMap((cohort) => cohort.patients);
    expect(new Set(patients.map(({ survival }) => survival)).size).toBe(40);
    for (const { survival, ...patient } of patients) {
      const index = Math.round(survival * 100) - 1;
      expect(patient).toMatchObject({
        id: expect.stringMatching(/^P[1-8]$/),
        age: 40 + index,
        ses: ["low", "upper"][index % 3],
      });
      expect(patient.needs).toEqual(index % 2 ? { nursing: 8 } : { icu: 1, nursing: 20 });
    }
    const named = cohorts[0].patients.map(({ survival }) => Math.round(survival * 100) + 1).join(", ");
    expect(found.cohorts[0].origin).toMatch(
      /20 of 60 rows left out for lack of “income”.*“surv2m” as survival chance.*“<\$11k” as low/,
    );
    expect(found.cohorts[0].origin).toContain(`rows ${named}, in order`);
    expect((await draw("2")).cohorts).toEqual(cohorts.slice(0, 2));
    expect((await draw("2", "2")).cohorts[0].patients).not.toEqual(cohorts[0].patients);
    expect((await draw("6")).faults).toEqual([expect.stringContaining("40 rows give at most 5 cohorts of 8")]);
  });

  test("refuses a condition with no needs, unless its rows are left out", async () => {
    const conditionNeeds = new Map([...choices.conditionNeeds].slice(1));
    expect((await readTable(file, { ...choices, conditionNeeds })).faults).toEqual([
      expect.stringContaining("“CHF” has no needs"),
    ]);
    expect(
      (await readTable(file, { ...choices, conditionNeeds, leaveOutLacking: [NEEDS] })).cohorts[0].patients,
    ).toHaveLength(30);
  });
});
