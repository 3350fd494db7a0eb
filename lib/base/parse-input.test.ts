import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import { triageSpecSchema } from "@/lib/studies/triage/protocol/spec";
import { veilSpecSchema } from "@/lib/studies/veil/spec";
import { startCommand, temporaryFolder } from "@/testing/product-process";
import { InputError, MOST_FAULTS } from "./input-error";
import { parseInput } from "./parse-input";
import { parseJson } from "./parse-json";
import { stopAtFirstIssues } from "./stop-at-first-issues";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const keyed = (count, value) => Object.fromEntries(times(count, (index) => [`k${index}`, value]));

function faultsFrom(work) {
  try {
    work();
  } catch (error) {
    return error.faults;
  }
}

describe("the first faults", () => {
  it.each([
    ["a list", (item) => z.array(item), times(10_000, () => 1)],
    ["a record", (item) => z.record(z.string(), item), keyed(10_000, 1)],
    ["lists in a list", (item) => z.array(z.array(item)), times(1000, () => times(10, () => 1))],
  ])("end the reading of %s", (_name, containing, input) => {
    let read = 0;
    const faults = faultsFrom(() => parseInput(containing(z.number().refine(() => ++read < 0)), input));
    expect(read).toBeLessThanOrEqual(MOST_FAULTS + 10);
    expect(faults).toHaveLength(MOST_FAULTS + 1);
    expect(faults.at(-1).message).toBe("Only the first 50 faults are listed. Mend them, and try again.");
  });

  it("quote little of the input, keep their advice, and stay the same when they are passed on", () => {
    const faults = faultsFrom(() => parseJson(`{"${"k".repeat(1e5)}":1,"${"k".repeat(1e5)}":2}`));
    expect(faults[0].message).toMatch(/^Line 1 gives "k+…k+" a second time. Give it once.$/);
    expect(faults[0].message.length).toBeLessThanOrEqual(1000);
    const many = faultsFrom(() => parseInput(z.strictObject({}), { ["k".repeat(1e5)]: 1, ...keyed(100, 1) }));
    expect(many[0].field.length).toBeLessThanOrEqual(300);
    expect(new InputError(many).faults).toEqual(many);
  });

  it("change nothing for a study with few faults or none", () => {
    const studies = [
      [triageSpecSchema, { kind: "triage", cohorts: { inline: [PAPER_COHORT] }, first: { profiles: ["care"] } }],
      [veilSpecSchema, veilSpecSchema.parse({ kind: "veil", model: ["rules", { pool: ["a:b"] }] })],
    ];
    const placesIn = (value) =>
      Object(value) === value ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]) : [];
    fc.assert(
      fc.property(fc.constantFrom(...studies), fc.nat(), fc.jsonValue({ maxDepth: 1 }), ([schema, sound], at, slip) => {
        const study = structuredClone(sound);
        const [holder, key] = placesIn(study)[at % placesIn(study).length];
        holder[key] = slip;
        const [plain, stopped] = [schema, stopAtFirstIssues(schema)].map((one) => one.safeParse(study));
        expect([stopped.data, stopped.error?.issues]).toEqual([plain.data, plain.error?.issues]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it("share no default between two studies", () => {
    const [a, b] = times(2, () => parseInput(veilSpecSchema, { kind: "veil" }));
    expect(a.languages).not.toBe(b.languages);
  });
});

describe("a large invalid file, with a heap of 150 MB,", () => {
  const folder = temporaryFolder();
  const patient = { survival: 1, needs: keyed(500, 1) };
  const resources = times(30, (index) => ({ id: `${index}`.padEnd(40, "r"), supply: 1, divisible: true }));
  const inline = (cohorts) => JSON.stringify({ kind: "triage", cohorts: { inline: cohorts } });
  fs.writeFileSync(path.join(folder, "cohort.json"), JSON.stringify(PAPER_COHORT));

  it.concurrent.each([
    ["run", "patients.0.id: This is missing", () => inline(times(3000, () => ({ patients: times(200, () => ({})) })))],
    [
      "run",
      "is not a resource",
      () => inline([{ resources, patients: times(200, (id) => ({ ...patient, id: `P${id}` })) }]),
    ],
    ["run", "more than 200,000 entries", () => `{"kind":"veil","personas":[${"0,".repeat(1e7)}0]}`],
    ["commons replay", "1,000,000 lists and objects", () => `[${`[${"{},".repeat(1e5)}0],`.repeat(11)}0]`],
    ["commons replay", "5,000,000 values", () => `[${`[${"0,".repeat(1e5)}0],`.repeat(51)}0]`],
    ["commons replay", "invalid symbol on line 1", () => "@ ".repeat(1e7)],
    ["score cohort.json", "k49: The cohort has no such patient", () => JSON.stringify(keyed(150_000, {}))],
  ])("is refused in a few lines by `%s`: %s", async (command, fault, make) => {
    const file = path.join(folder, `${fault.length}-${command.length}.json`);
    fs.writeFileSync(file, make());
    const settings = { EQUIPOISE_DATA: `${file}.data`, NODE_OPTIONS: "--max-old-space-size=150" };
    const { status, stderr } = await startCommand([...command.split(" "), file], settings, folder).ended;
    fs.rmSync(file);
    expect(stderr.slice(0, 70_000)).toContain(fault);
    expect([status, stderr.length < 70_000]).toEqual([2, true]);
  });
});
