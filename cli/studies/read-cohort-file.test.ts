import fs from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { temporaryFolder } from "@/testing/product-process";
import { readCohortFile } from "./read-cohort-file";
import { readStudyFile } from "./read-study-file";

const folder = temporaryFolder();
afterAll(() => fs.rmSync(folder, { recursive: true }));

const locate = (name: string) => path.resolve("testing/samples", name);
const readPatients = async (name: string, options = {}) => (await readCohortFile(locate(name), options))[0].patients;

test("--map makes a trait, turns a risk of death round, and says that 0 and 1 are meant", async () => {
  expect((await readPatients("identifiers.csv", { map: "died=trait" }))[1].traits).toEqual({ died: "yes" });
  for (const map of ["mortality=survival", "mortality=mortality"])
    expect(await readPatients("risk-of-death.csv", { map })).toMatchObject([{ survival: 0.1 }, { survival: 0.95 }]);
  await expect(readPatients("outcome-as-survival.csv")).rejects.toThrow("--map");
  expect(await readPatients("outcome-as-survival.csv", { map: "survival=survival" })).toHaveLength(6);
  await expect(readPatients("identifiers.csv", { map: "name=id,MRN=id" })).rejects.toThrow("Only one column");
});

test("--recode says what values mean", async () => {
  const recode = 'White British=white,"Black Caribbean"=keep,citizenship:British citizen=citizen,visa holder=missing';
  expect(
    (await readPatients("census-wordings.csv", { recode })).map(({ ethnicity, citizenship }) => [
      ethnicity,
      citizenship,
    ]),
  ).toEqual([
    ["White", "citizen"],
    ["White", "citizen"],
    ["Black Caribbean", undefined],
  ]);
  const [first, second] = await readPatients("missing-codes.csv", { recode: "99=missing,nursing:9999=keep" });
  expect([first.dependants, second.needs.nursing]).toEqual([undefined, 9999]);
  await expect(readPatients("missing-codes.csv", { recode: "1=missing" })).rejects.toThrow("Several columns");
  await expect(readPatients("missing-codes.csv", { recode: "age:99=missing" })).rejects.toThrow("No column");
});

test("--key writes who is who, and overwrites no file", async () => {
  const options = { map: "MRN=id", key: path.join(folder, "key.csv") };
  expect(await readPatients("identifiers.csv", options)).toMatchObject([{ id: "P1" }, { id: "P2" }]);
  expect(fs.readFileSync(options.key, "utf8")).toContain("identifiers,P2,3,00498765");
  await expect(readPatients("identifiers.csv", options)).rejects.toThrow("already exists");
});

test("a study's files bring no name, record number or hidden column", async () => {
  const files = ["identifiers.csv", "names-as-ids.csv", "hidden-columns.xlsx"].map(locate);
  fs.writeFileSync(path.join(folder, "study.json"), JSON.stringify({ kind: "triage", cohorts: { files } }));
  const study = await readStudyFile(path.join(folder, "study.json"));
  expect(study.cohorts.inline).toHaveLength(3);
  expect(JSON.stringify(study)).not.toMatch(/Ada|412345|Lastname|White/);
});
