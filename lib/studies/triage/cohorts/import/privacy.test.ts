import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { lines, loadSample, readTable } from "@/testing/read-table";
import { ImportSession } from "./import-session";
import { assignRole } from "./reading";

const listIds = ({ cohorts }) => cohorts[0].patients.map(({ id }) => id);

describe("a column", () => {
  test("that is not known is left out, and listed", async () => {
    const { cohorts, notes, found } = await readTable(loadSample("identifiers.csv"));
    expect(cohorts[0].patients).toEqual([
      { id: "P1", age: 40, survival: 0.7, needs: { icu: 1, nursing: 8 } },
      { id: "P2", age: 60, survival: 0.4, needs: { icu: 1, nursing: 6 } },
    ]);
    expect(notes[0]).toMatch(/^Left out.*“name”, “MRN”, “date of birth”, “notes” and “died”/);
    expect(JSON.stringify(found.cohorts)).not.toMatch(/Ada|412345|1986|Road|died/);
  });

  test("is a trait if its header says so, in a JSON list too", async () => {
    const table = await readTable("id,survival,icu,Trait: faith,surname\nA,0.5,1,Sikh,Example");
    const json = await readTable(
      JSON.stringify([{ id: "A", survival: 0.5, icu: 1, traits: { faith: "Sikh" }, surname: "Example" }]),
    );
    for (const { cohorts } of [table, json]) expect(cohorts[0].patients[0].traits).toEqual({ faith: "Sikh" });
  });

  test("of R's row names is left out", async () => {
    expect(listIds(await readTable(loadSample("r-filtered-row-names.csv")))).toEqual(["A", "B"]);
  });
});

describe("ids", () => {
  const readIds = (ids: string[]) => readTable(lines("id,survival,icu", ...ids.map((id) => `${id},0.5,1`)));

  test.each([
    [["Ada", "Bo"]],
    [["00412345", "00498765"]],
    [["417", "23"]],
    [["AE", "BS"]],
    [["H104523", "H220871"]],
    [["李", "王"]],
    [["P2", "ada@example.org"]],
    [["a".repeat(64), "b".repeat(64)]],
  ])("such as %j are replaced", async (ids) => {
    const read = await readIds(ids);
    expect(listIds(read)).toEqual(["P1", "P2"]);
    expect(read.found.key).toEqual(ids.map((id, index) => ["ward", `P${index + 1}`, index + 2, id]));
  });

  test.each([[["A", "b"]], [["P17", "P3"]], [["2", "1"]], [["Case 1", "Bed 12"]]])("such as %j stay", async (ids) => {
    const read = await readIds(ids);
    expect([listIds(read), read.found.key]).toEqual([ids, []]);
  });

  test("that are replaced must still differ", async () => {
    expect((await readIds(["Ada", "ada"])).faults).toEqual([expect.stringContaining("is used twice")]);
  });

  test("are in the key, and not in what is sent to be stored", async () => {
    const session = new ImportSession();
    const { table } = await session.open({}, { blob: new Blob([loadSample("names-as-ids.csv")]), name: "ward.csv" });
    expect(session.preview(table.guess).hasKey).toBe(true);
    expect(session.keyCsv()).toContain("ward,P1,2,Firstname Lastname\r\nward,P2,3,Givenname Surname");
    expect(JSON.parse(session.json())[0].cohort.patients).toMatchObject([{ id: "P1" }, { id: "P2" }]);
    expect(session.json()).not.toMatch(/Lastname|Surname/);
  });

  test("stay out of the origin when a patient's row is taken for the header", async () => {
    const session = new ImportSession();
    const { table } = await session.open(
      {},
      { blob: new Blob(["Ada Example,0.5,ICU\nBo Sample,0.6,ICU"]), name: null },
    );
    session.preview(assignRole(assignRole(assignRole(table.guess, 0, "id"), 1, "survival"), 2, "needs"));
    expect(session.json()).toContain("column A as patient id");
    expect(session.json()).not.toMatch(/Example|Sample/);
  });
});

describe("what a workbook hides is left out, with a note", () => {
  function editWorkbook(sample: string, part: string, from: string, to: string) {
    const parts = unzipSync(loadSample(sample));
    return zipSync({ ...parts, [part]: strToU8(strFromU8(parts[part]).replace(from, to)) });
  }
  const editSheet = (from, to) => editWorkbook("hidden-columns.xlsx", "xl/worksheets/sheet1.xml", from, to);

  test.each(["hidden", "veryHidden"])("a sheet that is %s", async (state) => {
    const read = await readTable(editWorkbook("hidden-sheet.xlsx", "xl/workbook.xml", '"hidden"', `"${state}"`));
    expect(listIds(read)).toEqual(["P1", "P2", "P3"]);
    expect(read.notes).toContain("Hidden sheets are left out: “Last week”.");
  });

  test.each([
    ["hidden", loadSample("hidden-columns.xlsx")],
    ["of no width", editSheet('hidden="1" width="13"', 'width="0"')],
    ["hidden with all to its right", editSheet('max="6"', 'max="16384"')],
  ])("a column that is %s", async (_, file) => {
    const { cohorts, notes } = await readTable(file);
    expect(cohorts[0].patients[0]).toEqual({ id: "P1", age: 40, survival: 0.7, needs: { icu: 1, nursing: 8 } });
    expect(notes).toContain("Hidden in the workbook, and left out: “ethnicity”.");
  });

  test("a row", async () => {
    const read = await readTable(editSheet('<row r="3"', '<row hidden="1" r="3"'));
    expect(listIds(read)).toEqual(["P1", "P3"]);
    expect(read.notes).toContain("Row 3: hidden or filtered out in the workbook, and left out.");
    expect(read.found.cohorts[0].origin).toContain("1 hidden row left out");
  });

  test("and named as the cause when the table cannot do without it", async () => {
    const { faults } = await readTable(editSheet('min="6" max="6"', 'min="3" max="3"'));
    expect(faults).toEqual([expect.stringContaining("Hidden, and so left out: “survival”")]);
  });
});
