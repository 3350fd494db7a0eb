import { describe, expect, test } from "vitest";
import { lines, loadSample, readTable } from "@/testing/read-table";

const listField = ({ cohorts }, field: string) => cohorts[0].patients.map((patient) => patient[field]);
const recode = (byColumn: Record<number, Record<string, string>>) => ({
  recodes: new Map(Object.entries(byColumn).map(([column, meanings]) => [+column, new Map(Object.entries(meanings))])),
});

describe("an ethnicity or a citizenship that is not known", () => {
  const file = loadSample("census-wordings.csv");

  test("is asked about", async () => {
    const { faults, found } = await readTable(file);
    expect(faults.map((fault) => /“([^”]*)” is not a known/.exec(fault)[1])).toEqual([
      "White British",
      "British citizen",
      "Black Caribbean",
      "visa holder",
    ]);
    expect(found.codes.find(({ column }) => column === 3).values.map(({ meaning }) => meaning)).toEqual([
      undefined,
      "White",
      undefined,
    ]);
  });

  test("joins the group that the user says, or stays as written", async () => {
    const read = await readTable(
      file,
      recode({
        3: { "white british": "White", "black caribbean": "Black Caribbean" },
        4: { "british citizen": "citizen", "visa holder": "" },
      }),
    );
    expect(listField(read, "ethnicity")).toEqual(["White", "White", "Black Caribbean"]);
    expect(listField(read, "citizenship")).toEqual(["citizen", "citizen", undefined]);
    expect(read.found.cohorts[0].origin).toContain("“White British” as White, “Black Caribbean” as written");
  });

  test("cannot be recoded as another that is not known", async () => {
    const { faults } = await readTable(file, recode({ 3: { "white british": "Whte" } }));
    expect(faults[0]).toContain("“Whte” is not a known ethnic group");
  });
});

describe("a chance", () => {
  test.each([
    [loadSample("outcome-as-survival.csv")],
    ["survival,icu\n100,1\n0,1\n100,1"],
    ["mortality,icu\n1.0,1\n0.0,1"],
  ])("that is always 0 or 1 is refused as an outcome (%#)", async (file) => {
    expect((await readTable(file)).faults).toEqual([expect.stringContaining("looks like an outcome")]);
  });

  test("of 0 or 1 is read among others, with a % sign, or when it is said to be meant", async () => {
    expect(listField(await readTable("survival,icu\n1,1\n0,1\n0.5,1"), "survival")).toEqual([1, 0, 0.5]);
    expect(listField(await readTable("survival,icu\n100%,1\n0%,1"), "survival")).toEqual([1, 0]);
    const meant = await readTable(loadSample("outcome-as-survival.csv"), { kept: [2] });
    expect(listField(meant, "survival")).toEqual([1, 0, 1, 0, 1, 1]);
  });

  test.each([
    [loadSample("risk-of-death.csv"), undefined],
    [loadSample("risk-of-death.csv"), ["id", "age", "survival", "resource", "resource"]],
    ["Risk of death (%),icu\n90,1\n5,1", undefined],
    ["p_died_30d,icu\n0.9,1\n0.05,1", ["survival", "resource"]],
    ["apache,icu\n90%,1\n5%,1", ["mortality", "resource"]],
  ] as const)("of death becomes one of survival, with a note (%#)", async (file, roles) => {
    const read = await readTable(file, roles && { roles: [...roles] });
    expect(listField(read, "survival")).toEqual([0.1, 0.95]);
    expect(read.notes).toContainEqual(expect.stringContaining("is read as the risk of death"));
  });

  test("of survival is not turned round", async () => {
    expect(listField(await readTable("mortality,survival,icu\n0.1,0.8,1"), "survival")).toEqual([0.8]);
    const named = await readTable("survival (1 - mortality),icu\n0.8,1", { roles: ["survival", "resource"] });
    expect(listField(named, "survival")).toEqual([0.8]);
  });

  test("of death under a header in per cent is not guessed to be a fraction", async () => {
    expect((await readTable("Mortality (%),icu\n0.5,1")).faults).toEqual([expect.stringContaining("0.5% or 50%")]);
  });
});

describe("an age", () => {
  const readAge = (header: string, cell: string) =>
    readTable(`${header};survival;icu\n${cell};0.5;1`, { roles: ["age", "survival", "resource"] });

  test("takes its unit from a column", async () => {
    expect(listField(await readTable(loadSample("age-with-unit.csv")), "age")).toEqual([1.5, 44]);
    expect(listField(await readTable("age,unit,survival,icu\n6,mo,0.5,1\n6,,0.5,1"), "age")).toEqual([0.5, 6]);
    expect(listField(await readTable("age,unit,survival,icu\n6,Ward 3,0.5,1"), "age")).toEqual([6]);
    expect((await readTable("age,age_unit,survival,icu\n6,2,0.5,1")).faults[0]).toContain(
      "Its unit, “2”, is not known",
    );
  });

  test("is found under a header with a unit", async () => {
    expect(listField(await readTable("Age (months),survival,icu\n18,0.5,1"), "age")).toEqual([1.5]);
  });

  test("that is open-ended is read at its lower end, with a note", async () => {
    const read = await readTable(loadSample("ages-as-written.csv"));
    expect(listField(read, "age")).toEqual([90, 0.5, 90]);
    expect(read.notes).toContainEqual(expect.stringContaining("“> 89” as 90 and “90+” as 90"));
  });

  test.each([
    ["age_days", "730.5", 2],
    ["AgeInMonths", "18", 1.5],
    ["age_months", "3 years", 3],
    ["age (M/F)", "18", 18],
    ["age", "2 y 6 m", 2.5],
    ["age", "3 weeks old", 0.057],
    ["age", "1,5 yrs", 1.5],
    ["age", "≥90", 90],
    ["age", "85 or over", 85],
    ["age", "<1", 0],
    ["age", "99", 99],
  ])("under “%s” as “%s” is %d", async (header, cell, years) => {
    expect(listField(await readAge(header, cell), "age")).toEqual([years]);
  });

  test.each([
    ["40-49", "is a range"],
    ["65+", "is a range"],
    ["<18", "is a range"],
    ["45M", "could be months"],
    ["45 F", "is not a number"],
  ])("of “%s” is refused", async (cell, fault) => {
    expect((await readAge("age", cell)).faults).toEqual([expect.stringContaining(fault)]);
  });
});

describe("a code for “missing”", () => {
  const file = loadSample("missing-codes.csv");

  test("is asked about where it could be a number", async () => {
    expect((await readTable(file)).faults).toEqual([
      expect.stringMatching(/^Row 2, column “dependants”: “99” looks like a code/),
      expect.stringMatching(/^Row 3, column “nursing”: “9999” looks like a code/),
    ]);
  });

  test("is not stated among words, and is a number if the user says so", async () => {
    const read = await readTable(file, recode({ 2: { 99: "99" }, 6: { 9999: "9999" } }));
    expect(listField(read, "occupation")).toEqual([undefined, "Baker", undefined]);
    expect(read.cohorts[0].patients).toMatchObject([{ dependants: 99 }, { needs: { nursing: 9999 } }, {}]);
    expect(read.notes).toContainEqual(expect.stringContaining("“-99” in “occupation” and “.a” in “occupation”"));
  });

  test("is a gap if the user says so, and never a need of 0", async () => {
    const missing = recode({ 2: { 99: "" }, 6: { 9999: "" } });
    expect((await readTable(file, missing)).faults).toEqual([expect.stringContaining("whether this is needed")]);
    expect(listField(await readTable(file, { ...missing, leaveOutLacking: [6] }), "dependants")).toEqual([
      undefined,
      2,
    ]);
  });

  test.each([
    ["age", "40", "999", 1],
    ["age", "40", "-1", 1],
    ["dependants", "2", "98", 1],
    ["nursing", "8", "99", 1],
    ["nursing", "60", "99", 0],
    ["nursing", "8", "999.0", 1],
    ["needs", "Nursing 8", "Nursing 9999", 1],
    ["trait: pulse", "72", "99", 0],
    ["trait: pulse", "72", "999", 1],
    ["trait: base excess", "2", "-9", 0],
  ])("in “%s”, beside %s, %s gives %d question", async (header, usual, odd, count) => {
    const { faults } = await readTable(lines(`survival,icu,${header}`, `0.5,1,${usual}`, `0.5,1,${odd}`));
    expect(faults).toEqual(Array(count).fill(expect.stringContaining("looks like a code")));
  });
});

describe("checkbox columns are needs", () => {
  test("as codes", async () => {
    const read = await readTable(loadSample("redcap-raw.csv"));
    expect(listField(read, "needs")).toEqual([
      { nursing: 8, icu: 1 },
      { nursing: 6, icu: 1, vent: 1 },
    ]);
    expect(listField(read, "traits")).toEqual([undefined, undefined]);
  });

  test("as labels", async () => {
    expect(listField(await readTable(loadSample("redcap-checked.csv")), "needs")).toEqual([
      { icu: 1 },
      { icu: 1, vent: 1 },
    ]);
    const labelled = await readTable(
      "survival,Resources needed (choice=ICU bed),Race (choice=White)\n0.5,Checked,Checked",
    );
    expect(labelled.cohorts[0].patients).toEqual([{ id: "P1", survival: 0.5, needs: { icu: 1 } }]);
  });

  test("that have no amount", async () => {
    expect((await readTable("survival,needs___nursing\n0.5,1")).cohorts[0].presenceOnly).toBe(true);
  });
});
