import { gzipSync, strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { workbookFile } from "@/lib/tables/write-table";
import { CLEAN_TABLE, lines, loadSample, readTable } from "@/testing/read-table";
import { chooseTable, openFile } from "./open-file";

const ROWS = ["P1,40,0.7,1,8", "P2,60,0.4,1,6"];
const PATIENTS = [
  { id: "P1", age: 40, survival: 0.7, needs: { icu: 1, nursing: 8 } },
  { id: "P2", age: 60, survival: 0.4, needs: { icu: 1, nursing: 6 } },
];

describe("a header of several rows", () => {
  test.each([
    [loadSample("survey-three-headers.csv"), "Rows 2 and 3: skipped"],
    [
      lines("id,age,survival,icu,nursing", "Case,How old are they?,Chance of survival,Bed?,Hours", ...ROWS),
      "Row 2: skip",
    ],
    [loadSample("two-row-header.csv"), "Rows 1 and 2: read together"],
    [lines("Ward 7", "id,age,survival,Resources required,", ",,,ICU bed,nursing", ...ROWS), "Rows 2 and 3: read"],
    [lines("id,Patient,,Needs,", ",age,survival,icu,nursing", ...ROWS), "Rows 1 and 2: read together"],
    [lines("id,age,survival,icu,nursing", ",years,,beds,(h)", ...ROWS), "Rows 1 and 2: read together"],
  ])("%#: gives the patients, with a note", async (file, note) => {
    const { cohorts, faults, notes } = await readTable(file);
    expect([faults, cohorts[0].patients]).toEqual([[], PATIENTS]);
    expect(notes.join()).toContain(note);
  });

  test("gives its units to the values", async () => {
    const { cohorts } = await readTable(lines("age,survival,icu", "months,%,", "18,70,1"));
    expect(cohorts[0].patients).toMatchObject([{ age: 1.5, survival: 0.7 }]);
  });

  test.each(["A,,,ICU", ",,,ICU", "A,unknown,high,ICU", "A,?,?,ICU"])(
    "never swallows a first patient who has no figures: %s",
    async (row) => {
      const { faults } = await readTable(lines("id,age,survival,needs", row, "B,60,0.4,Vent"));
      expect(faults.join()).toContain("Row 2, column “survival”");
    },
  );
});

describe("a workbook", () => {
  const CLINICAL = [
    ["sno", "dzgroup", "surv2m", "hday"],
    [1, "Coma", 0.4, 3],
    [2, "CHF", 0.7, 1],
  ];
  const listing = ([header], ...more) => [
    ["Name", "Label", ...more.map(() => "Range")],
    ...header.map((name) => [name, name === "sno" ? "Patient number" : name, ...more]),
  ];

  test.each([
    ["lists the columns", listing(CLINICAL), CLINICAL],
    ["lists them with their ranges", listing(CLINICAL, 0, 100), CLINICAL],
    ["has the same header", [CLEAN_TABLE[0], CLEAN_TABLE[0].map(() => "0-1, as recorded")], CLEAN_TABLE],
  ])("is not read from a codebook that %s", async (_, codebook, patients) => {
    const file = await writeXlsxFile([
      { sheet: "First", data: codebook },
      { sheet: "Second", data: patients },
    ]).toBuffer();
    expect(chooseTable((await openFile(file, "")).sheets, {})).toMatchObject({ sheet: "Second", rivals: [] });
  });

  test("is read from its patients, though their needs name the columns of another sheet", async () => {
    const data = (...rows) => rows.map((row) => row.split(","));
    const file = await writeXlsxFile([
      { sheet: "Supply", data: data("icu,vent", "1,2") },
      { sheet: "Ward", data: data("id,survival,needs", "A,0.5,ICU", "B,0.6,Vent") },
    ]).toBuffer();
    expect(chooseTable((await openFile(file, "")).sheets, {}).sheet).toBe("Ward");
  });

  test("may have a chart sheet before its table, whose hidden columns stay hidden", async () => {
    const parts = unzipSync(await workbookFile("Ward", CLEAN_TABLE));
    const edit = (name, from, to) => (parts[name] = strToU8(strFromU8(parts[name]).replace(from, to)));
    const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/chartsheet";
    edit("xl/workbook.xml", "<sheets>", '$&<sheet name="Chart1" sheetId="9" r:id="rId99"/>');
    edit(
      "xl/_rels/workbook.xml.rels",
      "</Rel",
      `<Relationship Id="rId99" Type="${type}" Target="chartsheets/sheet1.xml"/>$&`,
    );
    edit("xl/worksheets/sheet1.xml", "<sheetData", '<cols><col min="4" max="4" hidden="1"/></cols>$&');
    const { cohorts, notes } = await readTable(
      zipSync({ ...parts, "xl/chartsheets/sheet1.xml": strToU8("<chartsheet/>") }),
    );
    expect(cohorts[0].patients).toHaveLength(2);
    expect(notes).toContain("Hidden in the workbook, and left out: “ethnicity”.");
  });
});

const latin1 = (text) => Buffer.from(text, "latin1");

test.each([
  ["a Stata file", latin1("<stata_dta><header><release>118</release>")],
  ["a Stata file", latin1("r\x02\x01\0\x05\0")],
  ["an SPSS file", latin1("$FL2@(#) IBM SPSS STATISTICS")],
  ["a SAS file", latin1(`${"\0".repeat(12)}\xC2\xEA\x81\x60\xB3\x14`)],
  ["a SAS file", latin1("HEADER RECORD*******LIBRARY HEADER RECORD!!!!!!!")],
  ["an R data file", gzipSync(latin1("X\n\0\0\0\x03\0\x04\x03\x01"))],
  ["an R data file", gzipSync(latin1("RDX3\nX\n\0\0\0\x03"))],
  ["compressed. Unpack it first.", gzipSync(latin1("id,survival"))],
  ["an old XLS workbook", latin1("\xD0\xCF\x11\xE0")],
])("%#: a file in another format is told that it is %s", (kind, file) => expect(readTable(file)).rejects.toThrow(kind));
