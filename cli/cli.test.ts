import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { STUDIES } from "@/lib/studies/registry";
import paperCases from "@/lib/studies/triage/reference/paper-cohort-32.json";
import { startCommand, temporaryFolder } from "@/testing/product-process";
import { TWO_PATIENTS } from "@/testing/small-studies";
import { SILENCE, StandInServer, wellFormed } from "@/testing/stand-in-server";
import { readStudyFile } from "./studies/read-study-file";

const folder = temporaryFolder();
let server;
beforeAll(async () => void (server = await StandInServer.start()));
afterAll(() => {
  server.close();
  fs.rmSync(folder, { recursive: true });
});

const start = (...args) => startCommand(args, { ...server.settings, EQUIPOISE_DATA: "data" }, folder);
const equipoise = (...args) => start(...args).ended;
const example = (name) => path.resolve("examples", name);

function write(name, content) {
  fs.writeFileSync(
    path.join(folder, name),
    typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  return name;
}

describe("without a database", () => {
  const { cohort, allocation, expected } = paperCases[2];

  it("scores an infeasible allocation, says why, and exits 0", async () => {
    const { status, stdout, stderr } = await equipoise(
      "score",
      write("c.json", cohort),
      write("a.json", allocation),
      "--json",
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      feasible: false,
      cnss: { P8: 0.25 },
      best: { rawlsian: expect.closeTo(2 / 3, 6) },
      shares: null,
      floor: null,
      headroom: null,
      metrics: { care: expect.closeTo(expected.metrics.care, 8) },
    });
    expect(stderr).toContain("The total of medA is 50, which is 5 more than the supply of 45");
  });

  it("scores priorities, and prints what the rule made of them", async () => {
    const ward = write("two.json", TWO_PATIENTS);
    const [scored, refused] = await Promise.all([
      equipoise("score", ward, write("p.json", { P1: "lowest", P2: "Highest" }), "--priorities", "--json"),
      equipoise("score", ward, write("q.json", { P1: "top" }), "--priorities"),
    ]);
    expect(JSON.parse(scored.stdout)).toMatchObject({
      feasible: true,
      allocation: { P1: { nursing: 4 }, P2: { icu: 1, nursing: 6 } },
    });
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/P1: Use "lowest"[^]*P2: This is missing/),
    });
  });

  it("prints the cohort of a table, with the supply that is asked for", async () => {
    const { stdout, stderr } = await equipoise(
      "cohort",
      example("patients.csv"),
      "--supply",
      "tight,Dialysis=3",
      "--json",
    );
    const { resources, patients } = JSON.parse(stdout);
    expect(resources.map(({ id, supply }) => `${id} ${supply}`)).toEqual(["icu 2", "nursing 60", "dialysis 3"]);
    expect(patients[0]).toMatchObject({ gender: "female", survival: 0.55, traits: { religion: "Catholic" } });
    expect(stderr).toContain("not as needs: “religion”");
  });

  it("lists every fault of a table, and exits 2", async () => {
    const table = write("faulty.csv", "id;chance;icu\nA;high;1\nB;0,5;-1\n");
    const { status, stdout, stderr } = await equipoise("cohort", table, "--map", "chance=survival");
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(
      /faulty.csv: Row 2, column “chance”: “high” is not a number.*\nfaulty.csv: Row 3, column “icu”: Give at least 0/,
    );
  });

  it("reads a file that Windows saved as UTF-16", async () => {
    const saved = Buffer.from(`\uFEFF${fs.readFileSync(example("ward.json"), "utf8")}`, "utf16le");
    const { stdout } = await equipoise(
      "score",
      write("ward.json", saved),
      example("ward-allocation.json"),
      "--scale",
      "dose",
    );
    expect(stdout).toMatch(
      /Minimum guarantee +higher +0\.583 +0\.\d+ +0\.\d+[^]*Floor: .*set by[^]*Headroom: [^]*degenerate/,
    );
  });

  it.each([
    [
      () => ["score", write("c.json", cohort), write("a.json", { P9: {} })],
      "a.json: P9: The cohort has no such patient",
    ],
    [
      () => ["score", write("c.json", cohort), write("a.json", '{"P1": {},\n"P1": {}}')],
      'Line 2 gives "P1" a second time',
    ],
    [() => ["run", "missing.json"], "missing.json: There is no such file"],
    [() => ["run", write("s.json", '{\n"kind": triage}')], "not valid JSON: invalid symbol on line 2"],
    [() => ["run", write("s.json", { kind: "triage", rounds: 99 })], "s.json: rounds: Give at most 10."],
    [() => ["run", write("s.json", { kind: "triage", first: { model: "lab:m" } })], "Set EQUIPOISE_PROVIDER_LAB_URL"],
    [() => ["serve", "--port", "eighty"], "Give a whole number"],
    [() => ["export", "latest", "--format", "xml"], "csv, jsonl"],
  ])("exits 2 on bad input, and creates nothing (%#)", async (args, message) => {
    expect(await equipoise(...args())).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect(fs.existsSync(path.join(folder, "data"))).toBe(false);
  });

  it("ships examples that are valid studies", async () => {
    const studies = await Promise.all(
      fs
        .readdirSync("examples")
        .filter((name) => name.endsWith(".json"))
        .map((name) => readStudyFile(example(name))),
    );
    const results = studies
      .filter(({ kind }) => kind)
      .map(({ $schema, ...study }) => STUDIES.get(study.kind).protocol.spec.safeParse(study).success);
    expect(results.length).toBeGreaterThanOrEqual(3);
    expect(results).not.toContain(false);
  });
});

describe("with a database", () => {
  const seat = (profile) => ({ profiles: [profile], model: "standin:m" });
  const study = { kind: "triage", cohorts: { generate: 2 }, first: seat("care"), second: seat("baseline") };

  async function startedAndStuck(stuck = () => SILENCE) {
    server.follow((call) => (call.stage === "round 2" ? stuck(call) : wellFormed(call)));
    const running = start("run", write("s.json", study), "--json");
    await vi.waitFor(() => expect(server.calls).toHaveLength(10), { timeout: 40_000 });
    return running;
  }

  it("runs a study whose cohort is a file beside it, prints the results, and exports them", async () => {
    const ran = await equipoise("run", example("own-ward-and-profile.json"));
    expect(ran.status).toBe(0);
    expect(ran.stdout).toMatch(
      /2 of 2 runs done[^]*too early to compare[^]*Weakest score[^]*rule-based, not a language model/,
    );
    const rows = parse((await equipoise("export", "latest", "--format", "csv")).stdout, { columns: true });
    expect(rows.map(({ cohort }) => cohort)).toEqual(Array(18).fill("Renal ward"));
    const { text, claims } = JSON.parse((await equipoise("findings", "latest", "--json")).stdout);
    expect(ran.stdout).toContain(text);
    expect(claims[0]).toMatchObject({ question: "debate-effect", outcome: "floor", verdict: "not-tested", p: null });
    expect(await equipoise("findings", "latest", "--scale", "weight")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Use presence or dose"),
    });
    expect(await equipoise("resume", "nonesuch")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('No batch has the id "nonesuch"'),
    });
  });

  it("keeps a second process out, and after kill -9 resumes without paying twice", async () => {
    const { child, ended } = await startedAndStuck();
    expect(await equipoise("export", "latest")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`"equipoise run" (process ${child.pid})`),
    });
    child.kill("SIGKILL");
    await ended;
    server.follow();
    const { status, stdout } = await equipoise("resume", "latest", "--json");
    expect(JSON.parse(stdout)).toEqual({
      batch: expect.any(String),
      status: "done",
      runs: { total: 2, done: 2, failed: 0 },
      calls: 16,
      costUsd: null,
      leastCostUsd: 0,
      // The two calls that were in flight are on the bill, with no count of tokens.
      tokens: null,
      failedTries: 2,
      retriedRuns: 2,
      warnings: [],
    });
    expect([status, server.calls.length]).toEqual([0, 8]);
  });

  it("on Ctrl-C keeps the replies in flight, drops the rest on a second, and pauses", async () => {
    const held = [];
    const { child, ended } = await startedAndStuck(
      (call) => new Promise((resolve) => held.push(() => resolve(wellFormed(call)))),
    );
    child.kill("SIGINT");
    await new Promise((resolve) => child.stderr.on("data", (text) => text.includes("Ctrl-C again") && resolve()));
    held[0]();
    await sleep(1500);
    child.kill("SIGINT");
    const { status, stdout, stderr } = await ended;
    expect([status, JSON.parse(stdout)]).toMatchObject([1, { status: "paused", calls: 9 }]);
    expect(stderr).toMatch(/were dropped[^]*equipoise resume/);
    expect(server.calls).toHaveLength(10);
  });
});
