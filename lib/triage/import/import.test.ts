import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { cohortFile, TEMPLATE } from "@/lib/exports/cohort-file";
import { workbookFile } from "@/lib/tables/write-table";
import { cohortSchema, STATUSES } from "@/lib/triage/cohorts/cohort";
import { generateCohort } from "@/lib/triage/cohorts/generate-cohort";
import { PAPER_COHORT } from "@/lib/triage/cohorts/paper-cohort";
import { resourcesAt } from "@/lib/triage/cohorts/supply";
import { SEEDED } from "@/testing/arbitraries";
import { interpretTable } from "./interpret-table";
import { chooseTable, openFile } from "./open-file";
import { guessReading, NEEDS, type Reading } from "./reading";

async function read(file: string | Uint8Array, changes: Partial<Reading> = {}) {
  const contents = await openFile(typeof file === "string" ? strToU8(file) : file, "ward");
  if (contents.cohorts) return { cohorts: contents.cohorts, faults: [], notes: [], found: undefined };
  const { table } = chooseTable(contents.sheets, {});
  const found = interpretTable(table, { ...guessReading(table, "ward"), ...changes }, "ward.csv");
  const faults = found.faults.map(({ field, message }) => `${field}: ${message}`);
  return { found, faults, notes: found.notes, cohorts: found.cohorts.map(({ cohort }) => cohort) };
}

const lines = (...rows: string[]) => rows.join("\n");

const CLEAN = [
  ["id", "age", "gender", "ethnicity", "ses", "dependants", "condition", "survival", "icu", "nursing"],
  ["P1", 58, "male", "White", "upper-middle", 0, "Cancer, colorectal", 0.289, 1, 7.5],
  ["P2", 7, "female", "Latino", "low", 2, "Guillain–Barré", 0.93, 0, 12],
];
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
      rows: fc.constantFrom(CLEAN, SYNONYMS),
      order: fc.shuffledSubarray([...CLEAN[0].keys()], { minLength: CLEAN[0].length }),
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
          const { cohorts, faults } = await read(file);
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
        const rows = CLEAN.map((cells) => [...cells]);
        for (const [row, column, cell] of edits) rows[row][column] = cell;
        const { cohorts, faults } = await read(lines(...rows.map((cells) => cells.join(";")))).catch((error) => ({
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
    const listed = await read(lines("id,survival,needs", 'A,0.5,"ICU, Vent, Nursing"', "B,0.6,Medicine A and nursing"));
    expect(listed.cohorts[0].patients.map(({ needs }) => needs)).toEqual([
      { icu: 1, vent: 1, nursing: 1 },
      { medA: 1, nursing: 1 },
    ]);
    expect(listed.cohorts[0].presenceOnly).toBe(true);
    const measured = await read(
      lines("id;survival;needs", "A;0,5;ICU, Nursing 7,5, medB=3", "B;0,6;2 x surgery + nursing (16 h)"),
    );
    expect(measured.cohorts[0].patients.map(({ needs }) => needs)).toEqual([
      { icu: 1, nursing: 7.5, medB: 3 },
      { surgery: 2, nursing: 16 },
    ]);
    expect(measured.cohorts[0].presenceOnly).toBeUndefined();
  });

  test("may hold several cohorts, further traits and its own resources", async () => {
    const { cohorts } = await read(
      lines(
        "cohort,id,survival,religion,dialysis",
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
    expect((await read(file)).cohorts).toMatchObject([
      { resources: [{ id: "icu", supply: 1 }], patients: { length: 1 } },
    ]);
  });

  test("may spell a cohort in two cases, and hold one accent in much English", async () => {
    const prose =
      "the patient has a long history of the condition and is in the ward with Sjögren syndrome for the rest of the week";
    const { cohorts } = await read(
      lines("cohort,id,survival,icu,condition", `Ward A,A,0.5,1,${prose}`, "ward a,B,0.5,1,"),
    );
    expect(cohorts).toMatchObject([{ name: "Ward A", patients: [{ condition: prose }, { id: "B" }] }]);
  });

  test("may be a JSON list of patients", async () => {
    const { cohorts } = await read(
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

describe("faults", () => {
  test("are all listed at once, by row and column, and give no cohort", async () => {
    const { cohorts, faults } = await read(
      lines(
        "Ward 7",
        "id,age,sex,ses,survival,icu,nursing",
        "A,old,M,rich,0.5,1,2",
        "a,140,2,rich,71,0.5,NA",
        "C,30,F,low,,0,0",
        "D,30,F,low,0.4,1,2,3",
        "E,30,F,low,0.4",
      ),
    );
    expect(cohorts).toEqual([]);
    expect(faults).toEqual([
      "Row 3, column “age”: “old” is not a number.",
      expect.stringMatching(/^Rows 3 and 4, column “ses”: “rich” is not a known status/),
      expect.stringMatching(/^Row 4, column “id”: "a" is used twice/),
      "Row 4, column “age”: Give at most 130.",
      expect.stringMatching(/^Row 4, column “sex”: “2” is not a known gender/),
      expect.stringMatching(/^Row 4, column “survival”: “71” is not a chance/),
      expect.stringMatching(/^Row 4, column “icu”: This resource comes in whole units/),
      expect.stringMatching(/^Row 4, column “nursing”: “NA” does not say/),
      "Row 5: Give at least one need above 0.",
      expect.stringMatching(/^Row 5, column “survival”: This is missing/),
      expect.stringMatching(/^Row 6: This row has 8 cells, and the header has 7/),
      expect.stringMatching(/^Row 7: This row has 5 cells/),
    ]);
  });

  test.each([
    ["id;survival;nursing\nA;50%;1.234", /Row 2, column “nursing”: “1.234” could mean 1234 or 1.234/],
    [
      "id,survival,icu\nA,71,1\nB,85,1\nC,1,1",
      /Row 4, column “survival”: Among percentages, “1” could mean 1% or 100%/,
    ],
    ["id,survival,icu\nA,3,1\nB,5,1", /“3” is not a chance/],
    ["id,survival,icu,ICU\nA,0.5,1,1", /Columns C and D each give “icu”/],
    ["id,survival,survival,icu\nA,0.5,0.6,1", /Columns B and C each give the survival chance/],
    ['id,survival,needs\nA,0.5,"ICU, Vnet"', /Row 2, column “needs”: “Vnet” is not a known resource/],
    ['id,survival,nursing\nA,50%,"1,250"', /“1,250” could mean 1250 or 1.25/],
    [
      "cohort,id,survival,icu\nNorth,A,0.5,1\nNroth,supply,,1",
      /Row 3, column “cohort”: No patient is in the cohort “Nroth”/,
    ],
    ["id,survival,icu,needs\nA,0.5,1,NA", /column “needs”: “NA” does not say/],
    ["id,survival,icu,needs\nA,0.5,0,ICU", /whose own column says that it is not needed/],
    ["id,mortality,icu\nA,0.5,1", /No column gives the survival chance/],
    ["cohort,id,survival,icu\nNorth,A,0.5,1\n,B,0.5,1", /Row 3, column “cohort”: This is missing/],
    [
      lines("id,survival,icu", ...Array.from({ length: 201 }, (_, id) => `${id},0.5,1`)),
      /201 patients, and the limit is 200/,
    ],
  ])("%#: nothing is guessed", async (file, fault) => {
    expect((await read(file)).faults.join("\n")).toMatch(fault);
  });

  test("a doubtful number is settled by the table's other numbers, or by the user", async () => {
    const need = async (file, changes?) => (await read(file, changes)).cohorts[0].patients[0].needs.nursing;
    expect(await need("id;survival;nursing\nA;0,5;1.234")).toBe(1234);
    expect(await need("id;survival;nursing\nA;0.5;1.234")).toBe(1.234);
    expect(await need("id;survival;nursing\nA;50%;1,234", { decimalMark: "," })).toBe(1.234);
  });

  async function workbookWith(change: (xml: string) => string) {
    const parts = unzipSync(await workbookFile("Ward", CLEAN));
    const name = "xl/worksheets/sheet1.xml";
    return zipSync({ ...parts, [name]: strToU8(change(Buffer.from(parts[name]).toString())) }, { level: 1 });
  }

  test.each([
    ['<c r="J2" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"],
    ['<c r="J2"><f>A1*2</f></c>', "#NOT COMPUTED"],
  ])("a workbook's cell with no value is never a need of 0: %s", async (cell, shown) => {
    const { faults } = await read(await workbookWith((xml) => xml.replace(/<c r="J2".*?<\/c>/, cell)));
    expect(faults).toEqual([expect.stringContaining(`Row 2, column “nursing”: “${shown}” is not a number`)]);
  });

  test("a workbook's hidden rows are named, and its 71% among plain percentages is not taken for 0.71%", async () => {
    expect(
      (await read(await workbookWith((xml) => xml.replace('<row r="3"', '<row hidden="1" r="3"')))).notes,
    ).toContainEqual(expect.stringContaining("Row 3: hidden"));
    const mixed = await workbookFile("Ward", [
      ["id", "Survival (%)", "icu"],
      ["A", 85, 1],
      ["B", 60, 1],
      ["C", 0.71, 1],
    ]);
    expect((await read(mixed)).faults).toEqual([expect.stringContaining("could mean 0.71% or 71%")]);
  });

  test("cells that are merged down a column hold for each of their rows", async () => {
    const merged = (xml) =>
      xml
        .replace(/<c r="E3".*?<\/c>/, "")
        .replace("</sheetData>", '</sheetData><mergeCells><mergeCell ref="E2:E3"/></mergeCells>');
    const { cohorts } = await read(await workbookWith(merged));
    expect(cohorts[0].patients.map(({ ses }) => ses)).toEqual(["upper-middle", "upper-middle"]);
  });

  test("files beyond the limits, and files of other kinds, are refused by name", async () => {
    const stray = (cell) =>
      workbookWith((xml) =>
        xml.replace(
          "</sheetData>",
          `<row r="${cell.replace(/\D+/, "")}"><c r="${cell}"><v>1</v></c></row></sheetData>`,
        ),
      );
    for (const [file, message] of [
      [new Uint8Array(51 * 1024 * 1024), /This file is 51 MB/],
      [await workbookWith((xml) => xml + " ".repeat(51 * 1024 * 1024)), /Unpacked, this workbook is 52 MB/],
      [await stray("A1048576"), /more than 100,000 rows/],
      [await stray("XFD9"), /more than 500 columns/],
      [`id,survival\n${"1,1\n".repeat(100_001)}`, /more than 100,000 rows/],
      ['id,survival\nA,"0.5\nB,0.6', /Row 2: A quotation mark opens a cell/],
      ["id,survival,icu\nA,0.5,1\nid,survival,icu,vent\nB,0.5,1,1", /Rows 1 and 3: Each looks like a header/],
      ['{"supply":{"icu":1},"patients":[{"id":"A"}]}', /“supply” would not be read/],
      ["%PDF-1.7", /This is a PDF/],
      [zipSync({ "a.txt": strToU8("a") }), /not an XLSX workbook/],
      ["[{}," + "[".repeat(100_000), /nested more than 100 deep/],
    ] as const) {
      await expect(read(file)).rejects.toThrow(message);
    }
  });
});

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
    recodes: {
      gender: new Map(),
      ses: new Map([
        ["<$11k", "low"],
        [">$50k", "upper"],
      ]),
    },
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
  const draw = (cohorts, seed = "1") => read(file, { ...choices, draw: { cohorts, size: "8", seed } });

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
    expect((await read(file, { ...choices, conditionNeeds })).faults).toEqual([
      expect.stringContaining("“CHF” has no needs"),
    ]);
    expect(
      (await read(file, { ...choices, conditionNeeds, leaveOutLacking: [NEEDS] })).cohorts[0].patients,
    ).toHaveLength(30);
  });
});

describe("an export reads back as it was", () => {
  const FORMATS = ["csv", "xlsx", "json"] as const;
  const anyText = fc.constantFrom(
    "Café; “bar”",
    'a "quoted", thing',
    "=1+1",
    "'=x",
    "-5",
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
          id: fc.oneof(anyText, fc.constantFrom("supply", "name", "NA", "1")),
          age: fc.nat(1300).map((tenths) => tenths / 10),
          gender: fc.constantFrom("female", "male", "non-binary"),
          ses: fc.constantFrom(...STATUSES),
          occupation: anyText,
          condition: anyText,
          dependants: fc.nat(4),
          traits: fc.dictionary(anyName, anyText, { minKeys: 1, maxKeys: 2 }),
          survival: fc.nat(1_000_000).map((chance) => chance / 1_000_000),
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
        const { cohorts, faults } = await read(await cohortFile([cohort], format));
        expect(faults).toEqual([]);
        expect(cohorts).toEqual([cohort]);
      }),
      { ...SEEDED, numRuns: 200 },
    );
  });

  test.each(FORMATS)("for the template, the paper's cohort and generated ones in one file, as %s", async (format) => {
    const all = [
      TEMPLATE,
      PAPER_COHORT,
      generateCohort({ seed: 1, number: 1, supply: "standard" }),
      generateCohort({ seed: 1, number: 2, supply: "tight" }),
    ];
    expect((await read(await cohortFile(all, format))).cohorts).toEqual(all);
  });
});
