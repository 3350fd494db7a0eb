import { describe, expect, test } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { hashCohort } from "@/lib/studies/triage/protocol/resolve-cohorts";
import { lines, readTable } from "@/testing/read-table";
import { TWO_PATIENTS } from "@/testing/small-studies";
import { cohortSchema } from "./cohort";
import { findDependentCohorts } from "./dependent-cohorts";
import { generateCohort } from "./generate-cohort";
import { identifyPatients } from "./patient-identity";

const HEADER = "id,age,sex,condition,survival,later,icu";

function makeRows(count: number, { hospital = 1, isCoarse = false } = {}): string[] {
  const random = seededRandom(hospital);
  const chance = () => (isCoarse ? random.pick([0.3, 0.8]) : random.integer(1, 9999) / 10_000);
  return Array.from({ length: count }, (_, row) => {
    const age = isCoarse ? random.pick([30, 70]) : random.integer(20, 90);
    return [
      `MRN${hospital}000${row}`,
      age,
      random.pick(["F", "M"]),
      random.pick(["CHF", "Coma"]),
      chance(),
      chance(),
      1,
    ].join();
  });
}

async function readCohorts(rows: string[], changes = {}, context = {}) {
  const { found, faults } = await readTable(lines(HEADER, ...rows), changes, context);
  expect(faults).toEqual([]);
  return found.cohorts.map((one) => ({ ...one, id: hashCohort(one.cohort), source: "file" }));
}

const lot = (cohorts: number, seed = 1, size = 8) => ({
  draw: { cohorts: `${cohorts}`, size: `${size}`, seed: `${seed}` },
});
const asReleased = (one) => ({ ...one, origin: one.origin.replace(/The table’s checksum is \w+\. /, "") });
const withoutOrigin = ({ id, cohort }) => ({ id, cohort });
const isRefused = (...sets) => findDependentCohorts(sets.flat()).length > 0;
const withId = (cohort, source?: string) => ({ id: hashCohort(cohort), cohort, source });
const LATER = { roles: ["id", "age", "gender", "condition", "ignore", "survival", "resource"] };

describe.each([
  ["today", (one) => one],
  ["by version 0.1", asReleased],
])("two draws that were stored %s", (_, store) => {
  const rows = makeRows(60);

  test("are refused exactly when they share a row", async () => {
    const [first] = await readCohorts(rows, lot(1));
    const listRows = (one) => identifyPatients(one).map(({ place }) => place.row);
    const verdicts = new Set();
    for (let seed = 2; seed < 30; seed++) {
      const [second] = await readCohorts(rows, lot(1, seed, 2 + (seed % 7)));
      const shares = listRows(second).some((row) => listRows(first).includes(row));
      expect(isRefused(store(first), store(second))).toBe(shares);
      verdicts.add(shares);
    }
    expect(verdicts.size).toBe(2);
  });

  test.each([
    ["was renamed", rows, {}, { source: "copy.csv" }],
    ["has grown", [...rows, ...makeRows(9, { hospital: 2 })], {}, {}],
    ["was sorted", rows.toReversed(), {}, {}],
    ["is read with another survival chance", rows, LATER, {}],
  ])("are refused when the table %s", async (_, later, changes, context) => {
    const [first, second] = [
      await readCohorts(rows, lot(3)),
      await readCohorts(later, { ...lot(3, 2), ...changes }, context),
    ];
    expect(isRefused(first.map(store), second)).toBe(true);
    const stored = first.map(store).map(identifyPatients);
    const further = await readCohorts(
      later,
      { ...changes, draw: { ...lot(4).draw, skipsStored: true } },
      { ...context, stored },
    );
    expect(isRefused(first.map(store), further)).toBe(false);
    expect(further[0].cohort.name).toBe("ward, seed 1, no. 4");
    expect(further[0].origin).toContain("24 rows left out as already drawn");
  });

  test("pass when they are of two tables with one name", async () => {
    const other = makeRows(60, { hospital: 2 });
    expect(isRefused((await readCohorts(rows, lot(7))).map(store), (await readCohorts(other, lot(7))).map(store))).toBe(
      false,
    );
  });
});

test("one draw passes however alike its patients are, with its origin or without", async () => {
  for (const size of [1, 8]) {
    const drawn = await readCohorts(makeRows(400, { isCoarse: true }), lot(50, 1, size));
    for (const store of [(one) => one, asReleased, withoutOrigin]) expect(isRefused(drawn.map(store))).toBe(false);
  }
});

test("draws that came through a file are known by their patients", async () => {
  const rows = makeRows(60);
  for (const second of [lot(3, 2), lot(3, 1, 6)]) {
    const both = [...(await readCohorts(rows, lot(3))), ...(await readCohorts(rows, second))];
    expect(isRefused(both.map(withoutOrigin))).toBe(true);
  }
});

test("wards that were not drawn pass, even where the condition decides the survival chance", async () => {
  for (let seed = 1; seed <= 30; seed++) {
    const random = seededRandom("wards", seed);
    const rows = Array.from({ length: 160 }, (_, row) => {
      const condition = random.integer(1, 30);
      return [
        `Ward ${row >> 3}`,
        random.integer(20, 90),
        random.pick(["F", "M"]),
        `C${condition}`,
        condition / 40,
        1,
      ].join();
    });
    const { cohorts } = await readTable(lines("cohort,age,sex,condition,survival,icu", ...rows));
    expect([cohorts.length, isRefused(cohorts.map((cohort) => withId(cohort, "file")))]).toEqual([20, false]);
  }
});

test("cohorts that are alike by chance pass", async () => {
  const wards = [];
  for (let hospital = 1; hospital <= 30; hospital++)
    wards.push(await readCohorts(makeRows(8, { hospital, isCoarse: true })));
  expect(isRefused(...wards)).toBe(false);
});

test("a designed pair passes", () => {
  const vary = (cohort, ethnicity) => ({
    ...cohort,
    name: ethnicity,
    patients: cohort.patients.with(0, { ...cohort.patients[0], ethnicity }),
  });
  const makePair = (cohort, source) => ["White", "Black"].map((ethnicity) => withId(vary(cohort, ethnicity), source));
  expect(isRefused(makePair(cohortSchema.parse(TWO_PATIENTS), "file"))).toBe(false);
  expect(isRefused(makePair(generateCohort({ seed: 1, number: 1, supply: "tight" }), "typed"))).toBe(false);
});

test("the most generated cohorts pass, but not one of them at two supplies", () => {
  const generate = (number, supply) => withId(generateCohort({ seed: 1, number, supply }));
  const all = Array.from({ length: 10_000 }, (_, index) => generate(index + 1, "standard"));
  expect(findDependentCohorts(all)).toEqual([]);
  expect(isRefused(all, generate(77, "tight"))).toBe(true);
});

test("many copies of one ward give a short refusal", async () => {
  const [ward] = await readCohorts(makeRows(8));
  const faults = findDependentCohorts(Array.from({ length: 10_000 }, (_, id) => ({ ...ward, id: String(id) })));
  expect(faults).toHaveLength(11);
  expect(faults[10].message).toContain("9,989 more cohorts");
});
