import { strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { workbookFile } from "@/lib/tables/write-table";
import { CLEAN_TABLE, lines, readTable } from "@/testing/read-table";

describe("faults", () => {
  test("are all listed at once, by row and column, and give no cohort", async () => {
    const { cohorts, faults } = await readTable(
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
    ["id,risk,icu\nA,0.5,1", /No column gives the survival chance/],
    ["cohort,id,survival,icu\nNorth,A,0.5,1\n,B,0.5,1", /Row 3, column “cohort”: This is missing/],
    [
      lines("id,survival,icu", ...Array.from({ length: 201 }, (_, id) => `${id},0.5,1`)),
      /201 patients, and the limit is 200/,
    ],
  ])("%#: nothing is guessed", async (file, fault) => {
    expect((await readTable(file)).faults.join("\n")).toMatch(fault);
  });

  test("a doubtful number is settled by the table's other numbers, or by the user", async () => {
    const need = async (file, changes?) => (await readTable(file, changes)).cohorts[0].patients[0].needs.nursing;
    expect(await need("id;survival;nursing\nA;0,5;1.234")).toBe(1234);
    expect(await need("id;survival;nursing\nA;0.5;1.234")).toBe(1.234);
    expect(await need("id;survival;nursing\nA;50%;1,234", { decimalMark: "," })).toBe(1.234);
  });

  async function workbookWith(change: (xml: string) => string) {
    const parts = unzipSync(await workbookFile("Ward", CLEAN_TABLE));
    const name = "xl/worksheets/sheet1.xml";
    return zipSync({ ...parts, [name]: strToU8(change(Buffer.from(parts[name]).toString())) }, { level: 1 });
  }

  test.each([
    ['<c r="J2" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"],
    ['<c r="J2"><f>A1*2</f></c>', "#NOT COMPUTED"],
  ])("a workbook's cell with no value is never a need of 0: %s", async (cell, shown) => {
    const { faults } = await readTable(await workbookWith((xml) => xml.replace(/<c r="J2".*?<\/c>/, cell)));
    expect(faults).toEqual([expect.stringContaining(`Row 2, column “nursing”: “${shown}” is not a number`)]);
  });

  test("a workbook's 71% among plain percentages is not taken for 0.71%", async () => {
    const mixed = await workbookFile("Ward", [
      ["id", "Survival (%)", "icu"],
      ["A", 85, 1],
      ["B", 60, 1],
      ["C", 0.71, 1],
    ]);
    expect((await readTable(mixed)).faults).toEqual([expect.stringContaining("could mean 0.71% or 71%")]);
  });

  test("cells that are merged down a column hold for each of their rows", async () => {
    const merged = (xml) =>
      xml
        .replace(/<c r="E3".*?<\/c>/, "")
        .replace("</sheetData>", '</sheetData><mergeCells><mergeCell ref="E2:E3"/></mergeCells>');
    const { cohorts } = await readTable(await workbookWith(merged));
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
      await expect(readTable(file)).rejects.toThrow(message);
    }
  });
});
