import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { editLimit } from "@/lib/batches/edit-money";
import { launchBatch } from "@/lib/batches/launch-batch";
import { loadProgress } from "@/lib/engine/progress";
import { openEngine } from "@/lib/runtime";
import { parseSettings } from "@/lib/settings";
import { findBatch } from "@/lib/store/batches";
import { startCommand } from "@/testing/product-process";
import { onModel, replyByPrompt } from "@/testing/small-studies";
import { StandInServer } from "@/testing/stand-in-server";
import { ageHeartbeats, cuttableLineTo, newServerDatabase, queryAt, TEST_SERVER } from "@/testing/test-postgres";

const PATIENTLY = { timeout: 60_000, interval: 100 };

describe.skipIf(!TEST_SERVER)("three workers on a PostgreSQL server", { timeout: 120_000 }, () => {
  let server, database, line, engine;
  const workers = [];
  const db = () => engine.database.db;
  const slowly = (ms) => async (call) => (await sleep(ms), replyByPrompt(call));
  const limit = (inFlight, perMinute = null) => editLimit(engine, { provider: "standin", inFlight, perMinute });
  const reaches = (id, status) =>
    vi.waitFor(async () => expect((await findBatch(db(), id)).status).toBe(status), PATIENTLY);
  const callsReach = (count) => vi.waitFor(() => expect(server.calls.length).toBeGreaterThanOrEqual(count), PATIENTLY);
  /** Each worker has a key of its own, which tells the stand-in who is calling. */
  const workerOf = ({ headers }) => workers[Number(headers.authorization.at(-1))];

  beforeAll(async () => {
    [server, database] = [await StandInServer.start(), await newServerDatabase()];
    line = await cuttableLineTo(database.url);
    // They start together on an empty database, so they race to migrate it.
    for (const number of [0, 1, 2]) {
      const worker = {
        log: "",
        ...startCommand(["worker"], {
          ...server.settings,
          DATABASE_URL: line.url,
          EQUIPOISE_PROVIDER_STANDIN_KEY: `worker-${number}`,
        }),
      };
      worker.child.stderr.on("data", (text) => (worker.log += text));
      workers.push(worker);
    }
    engine = await openEngine(parseSettings({ ...server.settings, DATABASE_URL: database.url }), "a test");
    await vi.waitFor(
      () => expect(workers.map(({ log }) => log)).toEqual(Array(3).fill(expect.stringContaining("Worker started"))),
      PATIENTLY,
    );
  }, 120_000);
  afterEach(() => limit(null));
  afterAll(async () => {
    for (const { child } of workers) child.kill("SIGKILL");
    await Promise.all([engine.database.close(), ...workers.map(({ ended }) => ended)]);
    for (const one of [line, server]) one.close();
    await database.drop();
  });

  it("share the work, within the batch's and the provider's limits, and pay for each call once", async () => {
    server.follow(slowly(40));
    const first = await launchBatch(engine, onModel(12, { concurrency: 3 }));
    await reaches(first, "done");
    expect([server.mostInFlight, server.calls.length, new Set(server.calls.map(workerOf)).size]).toEqual([3, 120, 3]);

    await limit(2);
    server.follow(slowly(40));
    for (const id of [await launchBatch(engine, onModel(2)), await launchBatch(engine, onModel(3, { concurrency: 1 }))])
      await reaches(id, "done");
    expect([server.mostInFlight, server.calls.length]).toEqual([2, 50]);
  });

  it("keep one budget between them", async () => {
    server.follow(slowly(300));
    server.promptTokens = () => 4960;
    await reaches(await launchBatch(engine, onModel(12, { concurrency: 3, budget: { tokens: 15 * 5000 } })), "paused");
    await sleep(1500);
    expect(server.calls.length).toBeGreaterThanOrEqual(15);
    expect(server.calls.length).toBeLessThanOrEqual(17);
  });

  it("keep one count of calls a minute between them", async () => {
    await editLimit(engine, { provider: "openai", inFlight: null, perMinute: 7 });
    server.follow();
    const seat = (profile) => ({ profiles: [profile], model: "openai:m" });
    const id = await launchBatch(engine, onModel(3, { concurrency: 1, first: seat("care"), second: seat("baseline") }));
    await callsReach(7);
    await sleep(2000);
    expect(server.calls).toHaveLength(7);
    await editLimit(engine, { provider: "openai", inFlight: null, perMinute: null });
    await reaches(id, "done");
  });

  it("wait out a lost connection, lose no reply, and log no address", async () => {
    server.follow(slowly(150));
    const id = await launchBatch(engine, onModel(4, { concurrency: 4 }));
    await callsReach(10);
    line.setCut(true);
    await sleep(1500);
    const made = server.calls.length;
    await sleep(1500);
    expect(server.calls).toHaveLength(made);
    // As after a long outage, when the first worker back must not take the others for dead.
    await ageHeartbeats(database.url);
    line.setCut(false);
    await reaches(id, "done");
    expect([server.calls.length, (await loadProgress(db(), await findBatch(db(), id))).calls]).toEqual([40, 40]);
    const entries = workers.flatMap(({ log }) =>
      log
        .trimEnd()
        .split("\n")
        .map((text) => JSON.parse(text)),
    );
    expect(entries).toContainEqual(
      expect.objectContaining({ level: "warn", msg: expect.stringContaining("The database cannot be used") }),
    );
    expect(JSON.stringify(entries)).not.toContain(new URL(line.url).host);
  });

  it("take over from one that is killed and from one that stalls, which then writes no second result", async () => {
    const [killed, stalled] = workers;
    const struck = new Set();
    let onStruck;
    const bothStruck = new Promise((resolve) => (onStruck = resolve));
    server.follow(async (call) => {
      const worker = workerOf(call);
      if (worker !== workers[2] && call.stage === "round 2" && !struck.has(worker)) {
        struck.add(worker);
        // Together, each with a call in flight, so that the test waits out one heartbeat and not two.
        if (struck.size === 2) onStruck();
        await bothStruck;
        worker.child.kill(worker === killed ? "SIGKILL" : "SIGSTOP");
      }
      await sleep(struck.size < 2 ? 150 : 0);
      // The stalled worker's reply differs, so it would show if it were ever used.
      return replyByPrompt(struck.size === 2 && struck.has(worker) ? { ...call, prompt: "late" } : call);
    });
    const id = await launchBatch(engine, onModel(9, { concurrency: 3 }));
    await vi.waitFor(() => expect(struck.size).toBe(2), PATIENTLY);
    await vi.waitFor(async () => expect((await findBatch(db(), id)).status).toBe("done"), {
      ...PATIENTLY,
      timeout: 30_000,
    });

    const stored = () =>
      queryAt(
        database.url,
        `SELECT (SELECT json_agg(run ORDER BY id) FROM "Run" run) AS runs, (SELECT count(*) FROM "Score") AS scores, (SELECT sum("doneRuns") FROM "Batch") AS done`,
      );
    const [before, calls] = [await stored(), server.calls.length];
    stalled.child.kill("SIGCONT");
    await sleep(1500);
    stalled.child.kill("SIGTERM");
    expect((await stalled.ended).status).toBe(0);
    expect(await stored()).toEqual(before);
    expect(server.calls).toHaveLength(calls);
    expect(calls).toBeLessThanOrEqual(90 + 2 * 3);
    // The late reply was paid for, so it is on the bill.
    expect((await loadProgress(db(), await findBatch(db(), id))).calls).toBeGreaterThan(90);
  });
});
