import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { describe, expect, it, vi } from "vitest";
import { loadRunBill } from "@/lib/batches/batch-cost";
import { editLimit, editPrice } from "@/lib/batches/edit-money";
import { estimateBatch } from "@/lib/batches/estimate-batch";
import { exportBatch } from "@/lib/batches/export/export-batch";
import { launchBatch } from "@/lib/batches/launch-batch";
import { changeMoney, resumeBatch, stopBatch } from "@/lib/batches/steer-batch";
import { computeCost, formatUsd } from "@/lib/models/prices";
import { findBatch } from "@/lib/store/batches";
import { onModel } from "@/testing/small-studies";
import { usualTokens, wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { loadProgress } from "./progress";
import { runToEnd } from "./run-to-end";
import { Worker } from "./worker";

const bed = withTestBed();
const db = () => bed.engine.database.db;
const PATIENTLY = { timeout: 30_000 };
const rejection = (message) => ({ status: 400, body: { error: { message } } });
const slowly = (ms) => async (call) => (await sleep(ms), wellFormed(call));
const exported = async (batch, format) => text(exportBatch(bed.engine, batch, format));
const seats = (more) => ({ first: { profiles: ["care"], ...more }, second: { profiles: ["baseline"], ...more } });

const { resume } = bed;

/** The stand-in's reply with its own count of tokens, or with none. */
function counting(usage) {
  return (call) => ({
    status: 200,
    body: { choices: [{ message: { content: wellFormed(call).text }, finish_reason: "stop" }], usage },
  });
}

describe("a provider's faults", () => {
  it("many 429s lower the calls in flight, which rise again afterwards", async () => {
    const peaks = { strict: 0, afterwards: 0 };
    let [inFlight, answered, refused] = [0, 0, 0];
    bed.server.follow(async (call) => {
      const isStrict = answered < 40;
      if (isStrict && inFlight >= 3) return (refused++, { status: 429, body: {}, headers: { "retry-after-ms": "20" } });
      peaks[isStrict ? "strict" : "afterwards"] = Math.max(peaks[isStrict ? "strict" : "afterwards"], ++inFlight);
      await sleep(60);
      [inFlight, answered] = [inFlight - 1, answered + 1];
      return wellFormed(call);
    });
    const engine = { ...bed.engine, models: bed.gatewayWith({ tries: 7, firstDelayMs: 5 }) };
    const batch = await runToEnd(engine, await launchBatch(engine, onModel(16)));
    const { done, retried, bill } = await loadProgress(db(), batch);
    expect([done, bill.calls, bill.retries]).toEqual([16, 128, refused]);
    // At 16 in flight throughout, each of the 40 answers would come with several refusals.
    expect(refused).toBeLessThan(40);
    expect(peaks.afterwards).toBeGreaterThan(5);
    expect(await exported(batch, "html")).toContain(`0 failed, and ${retried} finished after a retry`);
  });

  it.each([
    ["standin", "response_format", "This response_format type is unavailable now"],
    ["anthropic", "output_config", "output_config.format: Extra inputs are not permitted"],
  ])("%s goes on without a refused schema, asks no more, and keeps a warning", async (provider, field, message) => {
    let schema;
    bed.server.follow(
      (call) => (
        (schema ??= call.schema),
        field in call.body ? rejection(message) : wellFormed({ ...call, schema: call.schema ?? schema })
      ),
    );
    const batch = await bed.run({
      ...onModel(1),
      ...seats({ model: `${provider}:m` }),
      rounds: 1,
      repairs: 0,
      concurrency: 1,
    });
    expect(batch).toMatchObject({ status: "done", warnings: [expect.stringContaining("refused the reply schema")] });
    expect(bed.server.calls.filter(({ body }) => field in body).length).toBeLessThanOrEqual(2);
    for (const format of ["csv", "jsonl", "html"])
      expect(await exported(batch, format)).toContain("refused the reply schema");
  });

  it.each([
    [
      "openai",
      { temperature: 0.2 },
      "temperature",
      "Unsupported value: 'temperature' does not support 0.2",
      "temperature of 0.2",
    ],
    ["anthropic", { topP: 0.9 }, "top_p", "`top_p` is deprecated for this model.", "top p of 0.9"],
    ["standin", { maxTokens: 900 }, "max_tokens", "Unsupported parameter: 'max_tokens'", "token limit of 900"],
  ])(
    "%s pauses for a refused %j, and after a resume no record says that it was used",
    async (provider, sampling, field, message, words) => {
      bed.server.follow((call) => (field in call.body ? rejection(message) : wellFormed(call)));
      const paused = await bed.run({
        ...onModel(1),
        ...seats({ model: `${provider}:m`, effort: "low", ...sampling }),
        rounds: 1,
        concurrency: 1,
      });
      expect(paused).toMatchObject({
        status: "paused",
        warnings: [],
        pauseReason: expect.stringMatching(`refused the ${words}.*Resume to go on without`),
      });
      const batch = await resume(paused);
      expect(batch).toMatchObject({ status: "done", warnings: [expect.stringContaining(`refused the ${words}`)] });
      expect(bed.server.calls.filter(({ body }) => field in body).length).toBeLessThanOrEqual(4);

      const [setting] = Object.keys(sampling);
      const rows = parse(await exported(batch, "csv"), { columns: true }).filter(({ stage }) => stage !== "joint");
      expect(rows.map((row) => [row[setting], row.effort])).toEqual(Array(4).fill(["", "low"]));
      const line = JSON.parse(await exported(batch, "jsonl"));
      const answered = line.journal.filter((step) => step.answered).map(({ request }) => request);
      expect([line.setting.first, line.setting.second, ...answered].map((one) => one.sampling)).toEqual(
        Array(6).fill({ effort: "low" }),
      );
      expect(await exported(batch, "html")).toContain(`(refused by ${provider}:m, and not used there)`);
    },
  );

  it("a prompt that is too long fails its run, and no setting is blamed", async () => {
    bed.server.follow(() => rejection("This model's maximum context length is 4096 tokens. Reduce max_tokens."));
    const batch = await bed.run({ ...onModel(1), ...seats({ model: "standin:m", maxTokens: 900 }) });
    expect([batch.status, batch.warnings, bed.server.calls.length]).toEqual(["failed", [], 2]);
    bed.server.follow();
    expect(await loadProgress(db(), await resume(batch))).toMatchObject({ done: 1, failed: 0, retried: 1 });
  });

  it("a call that always meets a 500 fails its own run while others are answered, and its tries are on record", async () => {
    let poisoned;
    const tries = () => bed.server.calls.filter(({ prompt }) => prompt === poisoned).length;
    const finished = async () => (await db().run.count({ where: { status: "running" } })) === 1;
    // The others go on between its first fault and its last.
    bed.server.follow(async (call) => {
      if (call.stage !== "round 1" || call.prompt !== (poisoned ??= call.prompt)) {
        if (call.stage === "round 2") await vi.waitUntil(() => tries() > 1, PATIENTLY);
        return wellFormed(call);
      }
      if (tries() === 3) await vi.waitUntil(finished, PATIENTLY);
      return { status: 500, body: {} };
    });
    const batch = await bed.run({ ...onModel(3), ...seats({ model: "standin:m" }) });
    expect(await loadProgress(db(), batch)).toMatchObject({ done: 2, failed: 1, bill: { calls: 18, retries: 3 } });
  });

  it("with nothing else in flight, such a call pauses the batch once, and then fails its run", async () => {
    let poisoned;
    bed.server.follow((call) =>
      call.stage === "round 1" && call.prompt === (poisoned ??= call.prompt)
        ? { status: 500, body: {} }
        : wellFormed(call),
    );
    const paused = await bed.run(onModel(2, { concurrency: 1 }));
    expect([paused, await resume(paused)]).toMatchObject([
      { status: "paused", failedRuns: 0 },
      { status: "failed", failedRuns: 1, doneRuns: 1 },
    ]);
  });

  it("a reply to a cut prompt is billed but not used, and is asked for again after the resume", async () => {
    bed.server.follow((call) => wellFormed(call, { words: "Half read." }));
    bed.server.promptTokens = (call) => Math.min(1500, usualTokens(call));
    const paused = await bed.run(onModel(1));
    expect(paused.pauseReason).toMatch(/standin:a read only 1,500 tokens.*OLLAMA_CONTEXT_LENGTH/);
    const input = bed.server.calls.reduce((total, call) => total + bed.server.promptTokens(call), 0);
    expect((await loadProgress(db(), paused)).bill).toMatchObject({ calls: 1, retries: 1, input, output: 80 });
    bed.server.follow();
    const { transcript } = JSON.parse(await exported(await resume(paused), "jsonl"));
    expect(transcript.solos.map(({ justification }) => justification)).toEqual(["a speaks at solo.", "Half read."]);
    expect(bed.server.calls).toHaveLength(7);
  });

  it.each([
    ["a server that stays down", "reset", /After 3 tries: The connection to standin broke.*Check that it is running/],
    [
      "no credit, said with a 400",
      rejection("Your credit balance is too low to access the API."),
      /out of credit. Add credit/,
    ],
    ["an unknown model, said with a 400", rejection("a is not a valid model ID"), /does not know this model/],
  ])("%s pauses the batch, and fails no run", async (_, reply, reason) => {
    bed.server.follow(() => reply);
    expect(await bed.run(onModel(20, { concurrency: 2 }))).toMatchObject({
      status: "paused",
      failedRuns: 0,
      pauseReason: expect.stringMatching(reason),
    });
    expect(bed.server.calls.length).toBeLessThanOrEqual(12);
  });
});

describe("money", () => {
  const PRICE = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
  const usage = { prompt_tokens: 4000, completion_tokens: 1000 };

  it("prices cached tokens once, and never shows a cost as nothing", () => {
    expect(
      computeCost({ input: 1_000_000, cacheRead: 200_000, cacheWrite: 100_000, output: 400_000 }, PRICE),
    ).toBeCloseTo(2.1 + 0.06 + 0.375 + 6, 12);
    expect(
      computeCost({ input: 1_000_000, cacheRead: 200_000, cacheWrite: 0, output: 0 }, { input: 3, output: 15 }),
    ).toBe(3);
    expect([0, 0.000_42, 0.05, 0.0999, 0.5, 1234.567].map(formatUsd)).toEqual([
      "$0.00",
      "$0.00042",
      "$0.05",
      "$0.10",
      "$0.50",
      "$1,234.57",
    ]);
  });

  it("adds up alike by call, debate and batch, at the prices of its launch", async () => {
    await editPrice(bed.engine, { model: "Anthropic:m", price: PRICE });
    bed.server.follow(wellFormed);
    bed.server.promptTokens = () => 4000;
    const batch = await bed.run({ ...onModel(2), ...seats({ model: "anthropic:m" }) });
    await editPrice(bed.engine, { model: "anthropic:m", price: { input: 0, output: 25 } });
    const each = (3970 * 3 + 20 * 0.3 + 10 * 3.75 + 40 * 15) / 1e6;
    expect(parse(await exported(batch, "costs"), { columns: true }).map(({ costUsd }) => Number(costUsd))).toEqual(
      Array(16).fill(expect.closeTo(each, 9)),
    );
    expect((await loadRunBill(db(), `${batch.id}-1`, batch)).usd).toBeCloseTo(8 * each, 9);
    expect((await loadProgress(db(), await findBatch(db(), batch.id))).bill).toMatchObject({
      input: 64_000,
      output: 640,
      usd: expect.closeTo(16 * each, 9),
    });
    await changeMoney(bed.engine, batch, { reprice: true });
    expect((await loadProgress(db(), await findBatch(db(), batch.id))).bill.usd).toBe(0.016);
  });

  it("is unknown, and not 0, without a price or without usage", async () => {
    expect((await loadProgress(db(), await bed.run(onModel(1)))).bill).toMatchObject({
      usd: null,
      unpriced: ["standin:a", "standin:b"],
    });
    await expect(launchBatch(bed.engine, onModel(1, { budget: { usd: 1 } }))).rejects.toThrow(
      "budget.usd: No price is known for standin:a and standin:b",
    );
    bed.server.follow(counting(undefined));
    const batch = await bed.run(
      onModel(1, { prices: { "standin:a": PRICE, "standin:b": PRICE }, budget: { usd: 1 }, concurrency: 1 }),
    );
    expect(batch.pauseReason).toContain("did not say how many tokens");
    expect((await loadProgress(db(), await resume(batch, {}))).bill).toMatchObject({
      usd: null,
      calls: 8,
      unmetered: 8,
    });
  });

  it.each([[{ usd: 0.27 }], [{ tokens: 50_000 }]])(
    "pauses at a budget of %j, past it by no more than the calls in flight",
    async (budget) => {
      bed.server.follow(async (call) => (await sleep(10), counting(usage)(call)));
      const paused = await bed.run(
        onModel(4, { budget, concurrency: 4, prices: { "standin:a": PRICE, "standin:b": PRICE } }),
      );
      expect(paused.pauseReason).toMatch(/reached its budget.*Raise or remove/);
      // The tenth call reaches it, while three others may be in flight.
      expect(bed.server.calls.length).toBeGreaterThanOrEqual(10);
      expect(bed.server.calls.length).toBeLessThanOrEqual(13);
      const spent = bed.server.calls.length;
      expect([(await resume(paused)).status, bed.server.calls.length]).toEqual(["paused", spent]);
      await expect(resume(paused, { tokens: 5 })).rejects.toThrow("reached its budget");
      expect([(await resume(paused, { tokens: 32 * 5000 })).status, bed.server.calls.length]).toEqual(["done", 32]);
    },
  );

  it("is estimated from the real prompts, and then from a model's earlier replies", async () => {
    const study = {
      ...onModel(3),
      ...seats({ model: "standin:new" }),
      prices: { "standin:new": PRICE },
      reflection: true,
    };
    const before = await estimateBatch(bed.engine, study);
    let nursing = 0;
    bed.server.follow((call) => wellFormed(call, { nursing: 1 + (nursing++ % 7), words: "word ".repeat(310) }));
    const { bill } = await loadProgress(db(), await bed.run(study));
    expect([before.calls, before.isMeasured]).toEqual([bill.calls, false]);
    expect(before.input / bill.input).toBeGreaterThan(0.8);
    expect(before.input / bill.input).toBeLessThan(1.25);
    expect(await estimateBatch(bed.engine, study)).toMatchObject({
      isMeasured: true,
      output: expect.closeTo(bill.output, 6),
    });
  });
});

describe("a worker with several batches", () => {
  it("keeps a provider's limit over them all, and does not leave a small one behind a large one", async () => {
    await editLimit(bed.engine, { provider: "standin", inFlight: 3, perMinute: null });
    bed.server.follow(slowly(15));
    const worker = await Worker.start(bed.engine);
    const large = await launchBatch(bed.engine, onModel(60));
    await vi.waitFor(() => expect(bed.server.calls.length).toBeGreaterThan(0), PATIENTLY);
    const small = await launchBatch(bed.engine, onModel(1));
    await vi.waitFor(async () => expect((await findBatch(db(), small)).status).toBe("done"), PATIENTLY);
    await stopBatch(bed.engine, await findBatch(db(), large), "pause", "a test");
    await worker.stop();
    await editLimit(bed.engine, { provider: "standin", inFlight: null, perMinute: null });
    const { done, calls } = await loadProgress(db(), await findBatch(db(), large));
    expect([bed.server.mostInFlight, done < 30, calls + 8]).toEqual([3, true, bed.server.calls.length]);
  });

  it("resumes at once though a call from before the pause still hangs", async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    bed.server.follow(async (call) => (bed.server.calls.length === 1 && (await held), slowly(50)(call)));
    const worker = await Worker.start(bed.engine);
    const id = await launchBatch(bed.engine, onModel(3, { concurrency: 2 }));
    const latest = async () => loadProgress(db(), await findBatch(db(), id));
    await vi.waitFor(() => expect(bed.server.calls.length).toBeGreaterThan(0), PATIENTLY);
    await stopBatch(bed.engine, await findBatch(db(), id), "pause", "a test");
    worker.wake();
    await sleep(700);
    expect((await latest()).isSettling).toBe(true);
    await resumeBatch(bed.engine, await findBatch(db(), id));
    await vi.waitFor(async () => expect((await latest()).done).toBe(2), PATIENTLY);
    release();
    await vi.waitFor(async () => expect((await latest()).done).toBe(3), PATIENTLY);
    await worker.stop();
    expect(bed.server.calls).toHaveLength(24);
  });

  it("pauses when the disk is nearly full, and loses no reply", async () => {
    bed.server.follow(slowly(100));
    const database = {
      ...bed.engine.database,
      freeBytes: async () => (bed.server.calls.length > 3 ? 5 * 2 ** 20 : 2 ** 40),
    };
    const paused = await runToEnd(
      { ...bed.engine, database },
      await launchBatch(bed.engine, onModel(2, { concurrency: 1 })),
    );
    expect(paused.pauseReason).toMatch(/disk .* is nearly full, with 5 MB left/);
    bed.server.script = wellFormed;
    expect([(await resume(paused)).status, bed.server.calls.length]).toEqual(["done", 16]);
  });
});
