import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { sumReturns } from "@/lib/studies/commons/game/metrics";
import { replaySchema, replayToEnd } from "@/lib/studies/commons/game/replay-file";
import { unsandboxed } from "@/testing/unsandboxed-policy";
import { describeApi } from "./policy-api";
import { playEpisode, runFeedback } from "./run-in-sandbox";

const task = (source: string, more = {}) =>
  ({ game: "cleanup", helpers: "", source, seed: "test", steps: 30, ...more }) as const;
const doing = (body: string, more = {}, limits = {}) =>
  playEpisode(task(`function policy(state, id) {\n${body}\n}`, more), limits);

it("plays as the game does without it, and its actions replay to the same end", async () => {
  const source = fs.readFileSync("examples/policies/rotating-cleaners.js", "utf8");
  const { returns, actions, metrics } = await playEpisode(task(source, { steps: 1000 }));
  expect(returns).toEqual(sumReturns(unsandboxed("cleanup", source)("test")));
  expect(
    replayToEnd(replaySchema.parse({ game: "cleanup", seed: "test", actions: actions.split(" ") })).metrics,
  ).toEqual(metrics);
});

describe("stops, with a message to act on", () => {
  it.each([
    ["an endless loop", "for (;;);", "Look for a loop that never ends"],
    ["a loop that catches its own stop", "for (;;) try { for (;;); } catch {}", "Look for a loop that never ends"],
    [
      "endless calls to a helper",
      "for (;;) try { pathLength(1, 1, 2, 2); } catch {}",
      "Look for a loop that never ends",
    ],
    [
      "a pattern that backtracks for ever",
      'return /(a+)+$/.test("a".repeat(60) + "b") ? 0 : 1;',
      "did not return in time",
    ],
    ["runaway memory", "const all = []; for (;;) all.push(new Array(1e5).fill(id));", "more than 64 MB"],
    ["a runaway string", 'let text = "x"; for (;;) text = [text, text].join("");', "more than 64 MB"],
    ["runaway recursion", "return policy(state, id) + 1;", "nested too deeply"],
    ["a file", 'return require("fs").readFileSync("package.json");', "no imports, files, network or clock"],
    ["the process", "return policy.constructor('return process')().pid;", "no imports, files, network or clock"],
    ["the network", 'fetch("/");', "no imports, files, network or clock"],
    ["the clock", "return Date.now() % 8;", "no imports, files, network or clock"],
    ["a slip", "return state.agent.row;", "(line 2 of the policy)"],
    ["a misused helper", "return moveToApple(state, id);", "first argument is an agent's id"],
    [
      "an action that does not exist",
      "return state.step === 7 && id === 3 ? 9 : 7;",
      "At step 7: It returned 9 for agent 3",
    ],
    ["an action as text", 'return "7";', 'It returned "7" for agent 0'],
    ["no action", "", "It returned undefined"],
  ])("%s", async (_name, body, message) => expect((await doing(body)).fault).toContain(message));

  it.each([
    ['import fs from "node:fs";', "SyntaxError"],
    ["const other = 1;", "does not define function policy"],
    ["while (true);", "never ends"],
  ])("the source %s", async (source, message) => expect((await playEpisode(task(source))).fault).toContain(message));

  it("cleaning in a game that has none", async () => {
    expect((await doing("return CLEAN;", { game: "gathering" })).fault).toContain("from 0 to 7");
  });

  it("work that only the clock can see, while this thread goes on", async () => {
    let ticks = 0;
    const timer = setInterval(() => ticks++, 10);
    const { fault } = await doing(
      "for (;;) Array.prototype.includes.call({ length: 2 ** 50 }, 1);",
      {},
      { seconds: 1 },
    ).finally(() => clearInterval(timer));
    expect(fault).toMatch(/stopped after 1 seconds|did not return in time/);
    expect(ticks).toBeGreaterThan(1);
    expect((await doing("return STAND;")).fault).toBeUndefined();
  });
});

it("changing the state has no effect, on the game or on the next agent", async () => {
  const honest = await doing("return state.agents[0].row > 0 && !state.hasApple(0, 0) ? moveToApple(id) : BEAM;");
  const cheating = await doing(`
    const action = state.agents[0].row > 0 && !state.hasApple(0, 0) ? moveToApple(id) : BEAM;
    state.agents[0].row = -1; state.agents[id].column = 14; state.hasApple = () => true; state.agents = []; state.step = 999;
    return action;`);
  expect(cheating.actions).toBe(honest.actions);
  expect(cheating.returns).toEqual(honest.returns);
});

it("chance is seeded, and nothing is remembered from one episode to the next", async () => {
  const body =
    "globalThis.calls = (globalThis.calls ?? 0) + 1; return calls > 300 ? -1 : Math.floor(Math.random() * 6);";
  const [first, again, other] = [
    await doing(body),
    await doing(`${body} // Again`),
    await doing(body, { seed: "other" }),
  ];
  expect([first.fault, again.actions]).toEqual([undefined, first.actions]);
  expect(other.actions).not.toBe(first.actions);
});

it("the helpers and look-ups say what the map says", async () => {
  const { fault } = await doing(`
    const { row, column, facing } = state.agents[id];
    let waste = 0;
    for (let r = row - 1; r <= row + 1; r++) for (let c = column - 5; c < column; c++) waste += state.hasWaste(r, c);
    const checks = [pathLength(1, 1, 3, 4) === 5, pathLength(1, 1, 0, 0) === Infinity, state.isWall(-1, 5), state.isRiver(1, 2), !state.isRiver(1, 9),
      moveToNearest(id, [[1, 16], [row, column - 1]]) === moveTo(id, row, column - 1), moveTo(id, row, column) === STAND, moveToNearest(id, []) === STAND,
      facing !== 3 || beamWaste(id) === waste, beamTargets(id).every((other) => other !== id && state.agents[other].timeout === 0)];
    if (checks.includes(false)) throw new Error("Check " + checks.indexOf(false));
    return facing === 3 ? moveTo(id, 12, 6) : TURN_LEFT;`);
  expect(fault).toBeUndefined();
});

it("the researcher's code is held to the same limits", async () => {
  const say = (source: string) => runFeedback({ source, results: { meanReward: 2 } });
  expect(await say("function feedback(r) { return `Got ${r.meanReward}`; }")).toEqual({ text: "Got 2" });
  expect((await say("function feedback() { for (;;); }")).fault).toContain("never ends");
  expect((await say("function feedback() { return 1; }")).fault).toContain("must return a string");
  expect((await doing("return STAND;", { helpers: "function policy() {}" })).fault).toContain("helpers define policy");
});

it("the docs give the API that the prompt gives", () => {
  expect(fs.readFileSync("docs/commons.md", "utf8")).toContain(describeApi());
});
