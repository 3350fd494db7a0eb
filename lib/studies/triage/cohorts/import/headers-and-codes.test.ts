import { expect, test } from "vitest";
import { lines, readTable } from "@/testing/read-table";
import { findUnitInHeader } from "./read-age";
import { namesDeath } from "./read-survival";

test("a header names death or survival by whichever comes first", () => {
  const death = [
    "Mortality without treatment",
    "mortality_no_icu",
    "p_nonsurvival",
    "Non-survivor probability",
    "hosp_expire_prob",
    "mortality (1 - survival)",
  ];
  const survival = [
    "survival (1 - mortality)",
    "no death",
    "1-mortality",
    "death-free",
    "Survival without treatment",
    "surv2m",
    "score",
  ];
  expect([...death, ...survival].filter(namesDeath)).toEqual(death);
});

test.each([
  ["months", ["age_mon", "age_m", "agemos", "Age in months at admission", "age_month"]],
  ["days", ["Age (d)", "AgeInDays", "age_at_visit_days"]],
  [undefined, ["Age on day of admission", "age_day1", "age_day_of_surgery", "age_on_admission_day", "Age (M/F)"]],
])("the unit of an age is %s in %j", (unit, headers) => {
  expect(headers.map(findUnitInHeader)).toEqual(headers.map(() => unit));
});

test("a column of units is used under another name, and a slip in it is a fault", async () => {
  const read = (header, unit) => readTable(lines(`age,${header},survival,icu`, "18,months,0.5,1", `44,${unit},0.6,1`));
  expect((await read("age_uom", "years")).cohorts[0].patients.map(({ age }) => age)).toEqual([1.5, 44]);
  expect((await read("unit", "yeras")).faults.join()).toContain("yeras");
});

test.each([
  ["icu", [1, 9, 0], ["9"]],
  ["nursing", [4, 999.9, 6], ["999.9"]],
  ["nursing", [999, 4, 9996], ["999", "9996"]],
  ["nursing", [99, 0], ["99"]],
  ["needs", ["ICU", "Nursing 99"], ["Nursing 99"]],
  ["nursing", [9, 4, 6], []],
])("%s of %j has the likely codes %j", async (header, cells, codes) => {
  const { faults } = await readTable(
    lines(`survival,vent,${header}`.replace("vent,needs", "age,needs"), ...cells.map((cell) => `0.5,1,${cell}`)),
  );
  expect(faults).toEqual(codes.map((code) => expect.stringContaining(`“${code}”`)));
});

test("a patient whose name begins like a total is kept, and a yes-or-no checkbox is no resource", async () => {
  const table = lines(
    "name,survival,icu,needs_interpreter___yes",
    "Mean Sok,0.5,1,1",
    "Sum Yi,0.6,1,0",
    "Mean (SD),0.55,1,",
  );
  const [{ patients, resources }] = (await readTable(table)).cohorts;
  expect([patients.length, resources.map(({ id }) => id)]).toEqual([2, ["icu"]]);
});
