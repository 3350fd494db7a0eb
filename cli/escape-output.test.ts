import fs from "node:fs";
import path from "node:path";
import { afterAll, expect, it } from "vitest";
import { newDataFolder } from "@/testing/data-folder";
import { startCommand } from "@/testing/product-process";
import { onModel, TWO_PATIENTS } from "@/testing/small-studies";
import { StandInServer, wellFormed } from "@/testing/stand-in-server";

const CODES = "a\x1b]0;title\x07\x9b2J\bz";
const SHOWN = String.raw`a\u001b]0;title\u0007\u009b2J\u0008z`;
const CONTROL = /[^\P{Cc}\n]/u;

const folder = newDataFolder();
const server = await StandInServer.start();
afterAll(() => {
  server.close();
  fs.rmSync(folder, { recursive: true });
});

const equipoise = (...args) => startCommand(args, { ...server.settings, EQUIPOISE_DATA: "." }, folder).ended;

it("shows the control codes of a name, and keeps them as data in JSON", async () => {
  fs.writeFileSync(path.join(folder, "cohort.json"), JSON.stringify({ ...TWO_PATIENTS, name: CODES }));
  const [table, json, usage] = await Promise.all([
    equipoise("cohort", "cohort.json"),
    equipoise("cohort", "cohort.json", "--json"),
    equipoise(CODES),
  ]);
  expect(table.stdout).toContain(`${SHOWN}: 2 patients`);
  expect(usage.stderr).toContain(SHOWN);
  expect(JSON.parse(json.stdout).name).toBe(CODES);
  expect(table.stdout + json.stdout + usage.stderr).not.toMatch(CONTROL);
});

it("shows those of a server's words, and leaves an export as it is", async () => {
  const inline = ["Refused", CODES].map((name, age) => ({
    ...TWO_PATIENTS,
    name,
    patients: TWO_PATIENTS.patients.map((patient) => ({ ...patient, condition: `case ${age}` })),
  }));
  const refusal = { status: 400, body: { error: { message: CODES } } };
  server.follow((call) => (call.prompt.includes("case 0") ? refusal : wellFormed(call)));
  const study = onModel(1, { name: CODES, rounds: 1, cohorts: { inline } });
  fs.writeFileSync(path.join(folder, "study.json"), JSON.stringify(study));
  const { stdout, stderr } = await equipoise("run", "study.json");
  expect(stdout).toContain(`${SHOWN}: failed.`);
  expect(stderr).toContain(`It said: 400 ${SHOWN}`);
  expect(stdout + stderr).not.toMatch(CONTROL);
  expect((await equipoise("export", "latest")).stdout).toContain(CODES);
});
