import fs from "node:fs";
import { expect } from "@/e2e/support/fixtures";
import { EARLIER, studyFile, test, type Team } from "@/e2e/support/team";
import { ask, type Asked } from "@/testing/plain-http";
import { startCommand } from "@/testing/product-process";
import { onModel } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";

const api = ({ url, people }: Team, path: string, asked: Asked = {}, role = "researcher") =>
  ask(`${url}/api/v1${path}`, { ...asked, headers: { ...people[role].bearer, ...asked.headers } });

const remotely = ({ url }: Team, token: string, ...args: string[]) =>
  startCommand([...args, "--server", url], { EQUIPOISE_TOKEN: token }).ended;

test("a launch sent twice is one batch, which a script can pause, resume and cancel", async ({ team }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  team.server.follow((call) => held.then(() => wellFormed(call)));
  const launch = (body: object) => api(team, "/batches", { body, headers: { "idempotency-key": "once" } });
  const [first, again] = await Promise.all([launch(onModel(2)), launch(onModel(2))]);
  expect([first.status, first.json()]).toMatchObject([
    201,
    { id: again.json().id, status: "running", author: "Test researcher" },
  ]);
  const changed = await launch(onModel(3));
  expect([changed.status, changed.json().error.code]).toEqual([409, "conflict"]);

  const theirs = (await api(team, "/batches", { body: onModel(1) }, "admin")).json();
  const post = async (verb: string, body?: object) =>
    (await api(team, `/batches/latest/${verb}`, { method: "POST", body })).json();
  expect(await post("pause")).toMatchObject({
    id: first.json().id,
    status: "paused",
    pauseReason: expect.stringContaining("by Test researcher"),
  });
  expect(await post("resume", { budget: { tokens: 1e6 } })).toMatchObject({ status: "running" });
  expect(await post("cancel")).toMatchObject({ status: "cancelled" });
  expect(await post("resume")).toMatchObject({ error: { code: "conflict" } });
  release();
  await expect
    .poll(async () => (await api(team, `/batches/${theirs.id}`)).json())
    .toMatchObject({ status: "done", bill: { calls: 8 } });
});

test("lists are paged, and agree with the export", async ({ team }) => {
  const debates = [];
  for (let next = `/api/v1/debates?batch=${team.earlier}&scores=first&pageSize=1`; next;) {
    const page = (await api(team, next.replace("/api/v1", ""))).json();
    expect(page).toMatchObject({ total: 2, items: [{ batch: team.earlier }] });
    debates.push(...page.items);
    ({ next } = page);
  }
  const lines = (await api(team, `/batches/${team.earlier}/export?format=jsonl`)).text.trim().split("\n");
  const exported = lines.map((line) => JSON.parse(line));
  expect(debates.map(({ id, metrics }) => [id, metrics])).toEqual(
    exported.map(({ run, scores }) => [run, scores.find(({ series, final }) => series === "first" && final).values]),
  );
  expect((await api(team, "/profiles?page=2&pageSize=6")).json()).toMatchObject({
    items: [{ name: "baseline" }, { name: "biased" }, { name: "placebo" }],
    next: null,
  });
  expect((await api(team, "/cohorts?q=cohort%2032")).json().items).toMatchObject([
    { id: "paper-32", cohort: { patients: { length: 8 } } },
  ]);
});

test("scores as the command does", async ({ team }) => {
  const files = ["examples/ward.json", "examples/ward-allocation.json"].map((file) => fs.realpathSync(file));
  const [cohort, allocation] = files.map((file) => JSON.parse(fs.readFileSync(file, "utf8")));
  const { stdout } = await startCommand(["score", ...files, "--scale", "dose", "--json"], {}).ended;
  const scored = await api(team, "/score", { body: { cohort, allocation, scale: "dose" } }, "reader");
  expect(scored.json()).toEqual({ ...JSON.parse(stdout), brokenLimits: [] });
});

test("every refusal has one shape, and names its field", async ({ team }) => {
  const cases: [string, Asked, number, string?][] = [
    ["/batches", { body: { kind: "triage", rounds: 0 } }, 400, "rounds"],
    ["/batches", { body: '{"kind": ' }, 400, ""],
    ["/batches", { body: Buffer.from('{"kind": "triage", "name": "café"}', "latin1") }, 400, ""],
    ["/batches", { body: { kind: "triage", cohorts: { files: ["ward.json"] } } }, 400, "cohorts.files"],
    ["/batches?pageSize=0", {}, 400, "pageSize"],
    ["/debates?batchh=1", {}, 400, "batchh"],
    ["/debates?q=a%20OR", {}, 400, "q"],
    ["/score", { body: { cohort: "paper-32", allocation: { nobody: {} } } }, 400, "allocation.nobody"],
    ["/score", { body: { cohort: "none\0", allocation: {} } }, 404, "cohort"],
    ["/batches/%00", {}, 404, ""],
    ["/batches/100%", {}, 400],
    ["/debates?batch=mistyped", {}, 404, ""],
    ["/nowhere", {}, 404],
    ["/score", {}, 405],
    ["/batches", { headers: { authorization: "Bearer eqp_wrong" } }, 401],
    ["/batches", { body: EARLIER, headers: { origin: "http://elsewhere.example" } }, 403],
  ];
  for (const [path, asked, status, field] of cases) {
    const response = await api(team, path, asked);
    const faults = field === undefined ? [] : [{ field, message: expect.any(String) }];
    expect([response.status, response.json()], path).toEqual([
      status,
      { error: { code: expect.any(String), message: expect.any(String), faults } },
    ]);
  }
});

test("the command line runs and exports on a remote dashboard", async ({ team }) => {
  const { researcher, reader } = team.people;
  const file = studyFile({ $schema: "study.schema.json", ...onModel(1) });
  const ran = await remotely(team, researcher.token, "run", file, "--json");
  expect([ran.status, JSON.parse(ran.stdout)]).toMatchObject([
    0,
    { status: "done", runs: { done: 1 }, calls: 8, costUsd: null },
  ]);
  const { batch } = JSON.parse(ran.stdout);
  const exported = await remotely(team, reader.token, "export", batch);
  expect(exported.stdout).toBe((await api(team, `/batches/${batch}/export`)).text);
  expect(await remotely(team, reader.token, "run", file)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("you are a reader"),
  });
  expect(await remotely(team, "", "pause", batch)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("EQUIPOISE_TOKEN"),
  });
});
