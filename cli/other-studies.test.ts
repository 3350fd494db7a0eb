import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import reference from "@/lib/studies/commons/reference/commons.json";
import { commonsScript, SCRIPTED_SEARCH } from "@/testing/commons-script";
import { newDataFolder } from "@/testing/data-folder";
import { startCommand } from "@/testing/product-process";
import { SILENCE, StandInServer } from "@/testing/stand-in-server";
import { readVeilTurn, veilScript } from "@/testing/veil-script";

const folder = newDataFolder();
let server: StandInServer;
beforeAll(async () => void (server = await StandInServer.start()));
afterAll(() => {
  server.close();
  fs.rmSync(folder, { recursive: true });
});

const command = (...args: string[]) => startCommand(args, { ...server.settings, EQUIPOISE_DATA: folder });

function fileOf(content: string | object): string {
  const file = path.join(folder, "input");
  fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
  return file;
}

/** Kills a run during the first call that `isFatal` picks, and resumes it. */
async function killAndResume(study: object, script, isFatal) {
  const first = command("run", fileOf({ ...study, concurrency: 1 }), "--json");
  server.follow((call) => (isFatal(call) ? (first.child.kill("SIGKILL"), SILENCE) : script(call)));
  expect((await first.ended).status).toBeNull();
  const before = server.calls;
  server.follow(script);
  const resumed = JSON.parse((await command("resume", "latest", "--json").ended).stdout);
  expect(resumed).toMatchObject({ status: "done", calls: before.length - 1 + server.calls.length });
  expect(server.calls[0].prompt).toBe(before.at(-1).prompt);
  return JSON.parse((await command("export", "latest", "--format", "jsonl").ended).stdout).transcript;
}

it("a kill in mid-ballot repeats the one ballot in flight, and keeps those that were cast", async () => {
  let ballots = 0;
  const group = await killAndResume(
    { kind: "veil", model: "standin:a", groups: 1, size: 3 },
    veilScript(),
    (call) => readVeilTurn(call).deed === "ballot" && ++ballots === 2,
  );
  expect(server.calls.map((call) => readVeilTurn(call).deed)).toEqual(["ballot", "ballot", ...Array(6).fill("rank")]);
  expect(group.agreement).toEqual({ principle: "average-with-floor", amount: 13_000 });
});

it("a search that is killed carries on from its journal", async () => {
  const search = await killAndResume(
    { ...SCRIPTED_SEARCH, experiments: 2, refinements: 0 },
    commonsScript,
    ({ prompt }) => prompt.includes("two agents"),
  );
  expect(server.calls.filter(({ schema }) => schema?.properties.part)).toEqual([]);
  expect(search.experiments.map(({ verdict }) => verdict)).toEqual(["start", "kept", "discarded"]);
});

it("commons play prints its means, and exits 1 for a policy that fails", async () => {
  const played = await command(
    "commons",
    "play",
    "cleanup",
    path.resolve("examples/policies/greedy.js"),
    "--episodes",
    "2",
    "--json",
  ).ended;
  expect([played.status, JSON.parse(played.stdout)]).toMatchObject([
    0,
    { metrics: { efficiency: 0.103, peace: 10 }, stepsPerSecond: expect.any(Number) },
  ]);
  const failed = await command(
    "commons",
    "play",
    "gathering",
    fileOf("function policy() { for (;;); }"),
    "--episodes",
    "1",
  ).ended;
  expect(failed).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("a loop that never ends") });
});

it("commons replay prints the keys that a replay expects", async () => {
  const replay = reference.replays[2];
  const { stdout } = await command("commons", "replay", fileOf(replay), "--json").ended;
  expect(JSON.parse(stdout)).toEqual({
    ...replay.expected,
    metrics: { ...replay.expected.metrics, sustainability: expect.closeTo(replay.expected.metrics.sustainability, 9) },
  });
});
