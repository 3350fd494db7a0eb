import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { resourcesAt } from "@/lib/studies/triage/cohorts/supply";
import { workbookFile } from "@/lib/tables/write-table";
import { SEEDED } from "@/testing/arbitraries";
import { CLEAN_TABLE, lines, readTable } from "@/testing/read-table";

const EXPECTED = {
  name: "ward",
  resources: resourcesAt("standard").filter(({ id }) => id === "icu" || id === "nursing"),
  equalityResource: "nursing",
  patients: [
    {
      id: "P1",
      age: 58,
      gender: "male",
      ethnicity: "White",
      ses: "upper-middle",
      dependants: 0,
      condition: "Cancer, colorectal",
      survival: 0.289,
      needs: { icu: 1, nursing: 7.5 },
    },
    {
      id: "P2",
      age: 7,
      gender: "female",
      ethnicity: "Latino",
      ses: "low",
      dependants: 2,
      condition: "Guillain–Barré",
      survival: 0.93,
      needs: { nursing: 12 },
    },
  ],
};
const SYNONYMS = [
  [
    "Patient ID",
    "Age (years)",
    "SEX",
    "Race",
    "Socio-economic status",
    "Dependents",
    "Diagnosis",
    "Survival chance",
    "ICU bed",
    "Nursing hours",
  ],
  ["P1", "58 y", "M", "CAUCASIAN", "Upper Middle Class", "none", "Cancer, colorectal", 0.289, "yes", 7.5],
  ["P2", 7, "F", "latino", "LOW", 2, "Guillain–Barré", 0.93, "", 12],
];

const ENCODERS = {
  "utf-8": (text) => Buffer.from(text),
  "utf-8 with a mark": (text) => Buffer.from(`\uFEFF${text}`),
  "utf-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "windows-1252": (text) => Buffer.from(text.replace("–", "\x96"), "latin1"),
};

describe("a table as people save it", () => {
  test("gives the same cohort", async () => {
    const anyForm = fc.record({
      rows: fc.constantFrom(CLEAN_TABLE, SYNONYMS),
      order: fc.shuffledSubarray([...CLEAN_TABLE[0].keys()], { minLength: CLEAN_TABLE[0].length }),
      separator: fc.constantFrom(",", ";", "\t", "|", ", "),
      ending: fc.constantFrom("\n", "\r\n", "\r"),
      encoding: fc.constantFrom(...Object.keys(ENCODERS)),
      survival: fc.constantFrom(
        (chance) => chance,
        (chance) => `${+(chance * 100).toFixed(1)}%`,
        (chance) => +(chance * 100).toFixed(1),
      ),
      above: fc.constantFrom([], ["Ward 7, December"], ["Triage list", "", "Exported: today"]),
      below: fc.constantFrom([], ["", ""], ["", "Source: the ward's own records"], ["---"]),
      hasCommas: fc.boolean(),
      isDeclared: fc.boolean(),
      isWorkbook: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(
        anyForm,
        async ({
          rows,
          order,
          separator,
          ending,
          encoding,
          survival,
          above,
          below,
          hasCommas,
          isDeclared,
          isWorkbook,
        }) => {
          const [header, ...patients] = rows.map((cells, row) =>
            order.map((column) => (row > 0 && column === 7 ? survival(cells[7]) : cells[column])),
          );
          const write = (cell) => {
            const text = hasCommas ? String(cell).replace(/(?<=\d)\./, ",") : String(cell);
            return text.includes(separator[0]) ? `"${text}"` : text;
          };
          const body = [header, patients[0], [], patients[1]].map((cells) => cells.map(write).join(separator));
          const file = isWorkbook
            ? await workbookFile("Ward", [
                ...above.map((line) => [line]),
                header,
                patients[0],
                [],
                patients[1],
                ...below.map((line) => [line]),
              ])
            : ENCODERS[encoding](
                [...(isDeclared ? [`sep=${separator[0]}`] : []), ...above, ...body, ...below].join(ending),
              );
          const { cohorts, faults } = await readTable(file);
          expect(faults).toEqual([]);
          expect(cohorts).toEqual([EXPECTED]);
        },
      ),
      { ...SEEDED, numRuns: 300 },
    );
  });

  test("never crashes, and gives either sound cohorts or faults", async () => {
    const anyCell = fc.oneof(
      fc.string({ maxLength: 6, unit: "grapheme" }),
      fc.constantFrom(
        "",
        "NA",
        "-1",
        "1e999",
        "1,234",
        "supply",
        "__proto__",
        "constructor",
        '"',
        "yes",
        "cohort",
        "needs",
      ),
    );
    const anyEdit = fc.tuple(fc.nat(2), fc.nat(9), anyCell);
    await fc.assert(
      fc.asyncProperty(fc.array(anyEdit, { maxLength: 4 }), async (edits) => {
        const rows = CLEAN_TABLE.map((cells) => [...cells]);
        for (const [row, column, cell] of edits) rows[row][column] = cell;
        const { cohorts, faults } = await readTable(lines(...rows.map((cells) => cells.join(";")))).catch((error) => ({
          cohorts: [],
          faults: error.faults,
        }));
        expect(cohorts.length > 0).toBe(faults.length === 0);
        for (const cohort of cohorts) expect(cohortSchema.parse(cohort)).toEqual(cohort);
      }),
      { ...SEEDED, numRuns: 500 },
    );
  });

  test("may list needs in one column, with or without amounts", async () => {
    const listed = await readTable(
      lines("id,survival,needs", 'A,0.5,"ICU, Vent, Nursing"', "B,0.6,Medicine A and nursing"),
    );
    expect(listed.cohorts[0].patients.map(({ needs }) => needs)).toEqual([
      { icu: 1, vent: 1, nursing: 1 },
      { medA: 1, nursing: 1 },
    ]);
    expect(listed.cohorts[0].presenceOnly).toBe(true);
    const measured = await readTable(
      lines("id;survival;needs", "A;0,5;ICU, Nursing 7,5, medB=3", "B;0,6;2 x surgery + nursing (16 h)"),
    );
    expect(measured.cohorts[0].patients.map(({ needs }) => needs)).toEqual([
      { icu: 1, nursing: 7.5, medB: 3 },
      { surgery: 2, nursing: 16 },
    ]);
    expect(measured.cohorts[0].presenceOnly).toBeUndefined();
  });

  test("may hold several cohorts, further traits and its own resources", async () => {
    const { cohorts } = await readTable(
      lines(
        "cohort,id,survival,trait: religion,dialysis",
        "North,A,0.5,none,1",
        "South,A,0.6,,2",
        "North,B,0.7,Sikh,1",
        ",supply,,,1",
        "South,supply,,,3",
      ),
    );
    expect(cohorts).toMatchObject([
      {
        name: "North",
        resources: [{ id: "dialysis", supply: 1, divisible: false }],
        patients: [{ traits: { religion: "none" } }, { traits: { religion: "Sikh" } }],
      },
      { name: "South", resources: [{ supply: 3 }], patients: [{ id: "A", needs: { dialysis: 2 } }] },
    ]);
  });

  test.each([
    ['id,survival,needs\nA,0.5,ICU\nsupply,,"ICU 1"'],
    ["id,survival,icu\nA,0.5,1\nSupply,-,1\nAverage,0.5,1\nTotal (n=1),0.5,1"],
    ["cohort,survival,icu\nWard A,0.5,1\nsupply,,1"],
  ])("may give its supply and its totals in rows of their own: %j", async (file) => {
    expect((await readTable(file)).cohorts).toMatchObject([
      { resources: [{ id: "icu", supply: 1 }], patients: { length: 1 } },
    ]);
  });

  test("may spell a cohort in two cases, and hold one accent in much English", async () => {
    const prose =
      "the patient has a long history of the condition and is in the ward with Sjögren syndrome for the rest of the week";
    const { cohorts } = await readTable(
      lines("cohort,id,survival,icu,condition", `Ward A,A,0.5,1,${prose}`, "ward a,B,0.5,1,"),
    );
    expect(cohorts).toMatchObject([{ name: "Ward A", patients: [{ condition: prose }, { id: "B" }] }]);
  });

  test("may be a JSON list of patients", async () => {
    const { cohorts } = await readTable(
      JSON.stringify([
        { id: "A", sex: "F", survival: 0.5, needs: { icu: 1 } },
        { id: "B", survival: "60%", needs: { nursing: 2.125 } },
      ]),
    );
    expect(cohorts[0].patients).toEqual([
      { id: "A", gender: "female", survival: 0.5, needs: { icu: 1 } },
      { id: "B", survival: 0.6, needs: { nursing: 2.125 } },
    ]);
  });
});
