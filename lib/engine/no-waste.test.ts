import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { describe, expect, it, vi } from "vitest";
import { loadCostView } from "@/lib/batches/batch-cost";
import { editPrice } from "@/lib/batches/edit-money";
import { launchBatch } from "@/lib/batches/launch-batch";
import { stopBatch } from "@/lib/batches/steer-batch";
import { describeBill } from "@/lib/models/prices";
import { findBatch } from "@/lib/store/batches";
import { dropCalls } from "@/lib/store/open-calls";
import { findMostlyInfeasible } from "@/lib/studies/triage/queries/infeasible-amounts";
import { tryTurn } from "@/lib/studies/triage/queries/trial-turn";
import { SCRIPTED_SEARCH } from "@/testing/commons-script";
import { exported } from "@/testing/exported";
import { onModel } from "@/testing/small-studies";
import { SILENCE, usualTokens, wellFormed } from "@/testing/stand-in-server";
import { QUICK_RETRIES, withTestBed } from "@/testing/test-engine";
import { failure } from "@/testing/test-gateway";
import { loadProgress } from "./progress";
import { runToEnd } from "./run-to-end";
import { billTrials } from "./trial-caller";
import { Worker } from "./worker";

const bed = withTestBed();
const db = () => bed.engine.database.db;
const PATIENTLY = { timeout: 30_000 };
const PRICE = { input: 10, output: 100, cacheRead: 10 };
const prices = { "standin:a": PRICE, "standin:b": PRICE };
const cutOff = () => ({ text: "{", finish: "length" });
const differing = (call) => wellFormed(call, { nursing: call.model === "a" ? 5 : 6 });
const runOn = async (models, study) => runToEnd({ ...bed.engine, models }, await launchBatch(bed.engine, study));

describe("100 debates in which nothing succeeds", () => {
  it.each([
    [
      "a fault in new words each time",
      () => failure(400, { message: `Code ${bed.server.calls.length}` }),
      /runs in a row failed.*Code \d+/,
    ],
    [
      "a fault at the last step",
      (call) => (call.stage === "vote" ? failure(418) : differing(call)),
      /runs in a row failed/,
    ],
    ["a server that fails", () => failure(500), /After 7 tries/],
    ["replies that are cut off", cutOff, /unusable. They were cut off. Raise the token limit/],
    [
      "rounds that are cut off",
      (call) => (call.stage === "solo" ? wellFormed(call) : cutOff()),
      /The last 24 turns.*cut off/,
    ],
    [
      "rounds that are cut off, one call at a time",
      (call) => (call.stage === "solo" ? wellFormed(call) : cutOff()),
      /In 3 runs in a row, most turns were unusable. They were cut off/,
      { concurrency: 1 },
    ],
    [
      "a single round that is cut off",
      (call) => (call.stage === "solo" ? wellFormed(call) : cutOff()),
      /They were cut off/,
      { rounds: 1 },
    ],
    ["prose", () => ({ text: "P1 first." }), /could not be read/],
    ["prose, with ten repairs", () => ({ text: "P1 first." }), /could not be read/, { repairs: 10 }],
    [
      "one model's prose",
      (call) => (call.model === "a" ? wellFormed(call) : { text: "P1." }),
      /turns of standin:b were unusable/,
    ],
    ["amounts over the supply", (call) => wellFormed(call, { nursing: 50 }), /answer with priorities/],
    ["refusals", () => ({ text: "No.", finish: "refusal" }), /The model refused/],
    ["a filter", () => failure(400, { code: "content_filter" }), /A safety filter blocked them/],
  ])("pause within 120 calls on %s, and say what to change", async (_, script, reason, more = {}) => {
    bed.server.follow(script);
    const batch = await runOn(
      bed.gatewayWith({ tries: 7, firstDelayMs: 2 }),
      onModel(100, { concurrency: 4, ...more }),
    );
    expect(batch).toMatchObject({ status: "paused", pauseReason: expect.stringMatching(reason) });
    expect(bed.server.calls.length).toBeLessThanOrEqual(120);
    expect((await findMostlyInfeasible(bed.engine, batch)) !== null).toBe(/priorities/.test(batch.pauseReason));
  });
});

describe("the guard", () => {
  it.each([
    { kind: "veil", model: "standin:a" },
    { ...SCRIPTED_SEARCH, searches: 20 },
  ])("holds in the $kind study too", async (study) => {
    bed.server.follow(cutOff);
    expect((await bed.run({ ...study, concurrency: 4 })).pauseReason).toContain("They were cut off");
    expect(bed.server.calls.length).toBeLessThanOrEqual(120);
  });

  it.each([{ kind: "veil", model: "standin:a", groups: 1, size: 2 }, SCRIPTED_SEARCH])(
    "records no refused setting in the $kind study",
    async (study) => {
      bed.server.follow(({ body }) =>
        body.temperature
          ? failure(400, { message: "No temperature." })
          : bed.server.calls.length < 12
            ? { text: "So." }
            : failure(401),
      );
      const batch = await bed.resume(await bed.run({ ...study, temperature: 0.5, effort: "low", concurrency: 1 }));
      const { setting } = JSON.parse(await exported(bed.engine, batch, "jsonl"));
      expect([setting.temperature, setting.effort]).toEqual([undefined, "low"]);
    },
  );

  it("gives way when the user resumes", async () => {
    bed.server.follow(cutOff);
    const paused = await bed.run(onModel(4, { repairs: 0 }));
    expect([paused.status, (await bed.resume(paused)).status, bed.server.calls.length]).toEqual(["paused", "done", 36]);
  });

  it.each([
    ["one agent's refusals", (call) => (call.model === "b" ? { text: "No.", finish: "refusal" } : wellFormed(call))],
    [
      "one agent's blocks, which come back first",
      async (call) =>
        call.model === "b"
          ? failure(400, { code: "content_filter" })
          : (await sleep(call.stage === "solo" ? 300 : 0), wellFormed(call)),
    ],
    ["first replies that a repair mends", (call) => (call.isRepair ? wellFormed(call) : { text: "P1." })],
  ])("lets a batch finish with %s", async (_, script) => {
    bed.server.follow(script);
    expect((await bed.run(onModel(12))).status).toBe("done");
  });

  it("gets past runs that always fail, and lets a small batch end", async () => {
    bed.server.follow(() => failure(400));
    const paused = await bed.run(onModel(8, { concurrency: 1 }));
    expect([paused, await bed.resume(paused)]).toMatchObject([
      { status: "paused", failedRuns: 5 },
      { status: "failed", failedRuns: 8 },
    ]);
  });
});

describe("the bill", () => {
  it("holds tries that failed with a count of tokens, and they reach the budget", async () => {
    const usage = { prompt_tokens: 5000, completion_tokens: 500 };
    bed.server.follow(() => ({ status: 200, body: { error: { message: "Upstream died." }, usage } }));
    const batch = await bed.run(onModel(5, { prices, budget: { usd: 0.3 }, concurrency: 1 }));
    expect([batch.pauseReason, bed.server.calls.length]).toEqual([expect.stringContaining("budget of $0.30."), 3]);
    expect(describeBill((await loadProgress(db(), batch)).bill)).toBe(
      "0 model calls and 3 failed tries, 16,500 tokens, $0.30",
    );
    const rows = parse(await exported(bed.engine, batch, "costs"), { columns: true });
    expect(rows.map(({ costUsd, fault }) => [costUsd, /Upstream died/.test(fault)])).toEqual(
      Array(3).fill(["0.1", true]),
    );
  });

  it("says “at least” after time-outs, and the budget counts an estimate", async () => {
    bed.server.follow((call) => (call.stage === "solo" ? wellFormed(call) : SILENCE));
    const batch = await runOn(
      bed.gatewayWith({ tries: 7, firstDelayMs: 2 }, 500),
      onModel(1, { prices, budget: { usd: 0.3 } }),
    );
    expect(batch.pauseReason).toContain("counting an estimate for 2 tries");
    const { bill } = await loadProgress(db(), batch);
    expect(describeBill(bill)).toMatch(/^2 model calls and 2 failed tries, at least .* tokens, at least \$0\.05/);
    expect(bill.estimatedInput / 2 / usualTokens(bed.server.calls[2])).toBeCloseTo(1, 0);
  });

  it("shows a hung call, which can be dropped and is sent again; one that a cancel cuts short is billed too", async () => {
    bed.server.follow((call) => (call.stage === "solo" ? wellFormed(call) : SILENCE));
    const worker = await Worker.start(bed.engine);
    const id = await launchBatch(bed.engine, onModel(1, { prices }));
    const latest = async () => loadProgress(db(), await findBatch(db(), id));
    await vi.waitFor(() => expect(bed.server.calls).toHaveLength(3), PATIENTLY);
    await dropCalls(db(), id, (await latest()).longestWait.calls);
    await vi.waitFor(() => expect(bed.server.calls).toHaveLength(4), PATIENTLY);
    expect((await latest()).lastFault.message).toContain("dropped by hand");
    await stopBatch(bed.engine, await findBatch(db(), id), "cancel", "a test");
    await vi.waitFor(async () => expect((await latest()).isSettling).toBe(false), PATIENTLY);
    await worker.stop();
    expect(await latest()).toMatchObject({ longestWait: null, bill: { calls: 2, estimated: 2, usd: null } });
  });

  it("stays exact after faults that cost nothing", async () => {
    bed.server.follow((call) => (bed.server.calls.length <= 2 ? failure(429) : wellFormed(call)));
    const { bill } = await loadProgress(db(), await runOn(bed.gatewayWith(QUICK_RETRIES), onModel(1, { prices })));
    expect(bill).toMatchObject({ calls: 8, retries: 2, usd: bill.knownUsd });
  });

  it("takes a price that is set later, and says when cached tokens have none", async () => {
    const { id } = await bed.run({
      ...onModel(1),
      first: { profiles: ["care"], model: "StandIn:late" },
      second: { profiles: ["baseline"] },
    });
    await editPrice(bed.engine, { model: "standin:late", price: { input: 1, output: 1 } });
    const { finding, remarks } = await loadCostView(db(), await findBatch(db(), id));
    expect(finding).toMatch(/, \$0\.0\d+\.$/);
    expect(remarks.join()).toMatch(/^(?!.*No price is known).*no price for its cached tokens/);
    await expect(editPrice(bed.engine, { model: "opnai:m", price: PRICE })).rejects.toThrow(
      'No provider is called "opnai". Use anthropic, openai, ollama or standin.',
    );
  });

  it("holds trial turns, apart from any batch", async () => {
    await editPrice(bed.engine, { model: "standin:tried", price: PRICE });
    bed.server.promptTokens = () => 1000;
    const trial = {
      profile: { name: "own", kind: "baseline" },
      cohort: "paper-32",
      stage: "solo",
      retrieval: "bm25",
      model: "standin:tried",
    };
    expect((await tryTurn(bed.engine, trial)).bill.usd).toBe(0.014);
    await tryTurn(bed.engine, trial);
    expect(await billTrials(db())).toMatchObject({ calls: 2, usd: 0.028 });
  });
});
