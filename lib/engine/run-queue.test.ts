import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { launchBatch } from "@/lib/batches/launch-batch";
import { openEngine, type Runtime } from "@/lib/runtime";
import { parseSettings } from "@/lib/settings";
import { cancelBatch, findBatch, pauseBatch } from "@/lib/store/batches";
import { deleteRows } from "@/lib/store/deletion";
import { readMigrations } from "@/lib/store/migrations";
import { onModel, replyByPrompt } from "@/testing/small-studies";
import { StandInServer } from "@/testing/stand-in-server";
import { ageHeartbeats, newServerDatabase, queryAt, TEST_SERVER } from "@/testing/test-postgres";
import { loadProgress, type Progress } from "./progress";
import { RunQueue } from "./run-queue";
import { Worker } from "./worker";

const PATIENTLY = { timeout: 10_000, interval: 50 };

describe.skipIf(!TEST_SERVER)("the queue on a server", () => {
  let server: StandInServer, database: Awaited<ReturnType<typeof newServerDatabase>>, engine: Runtime;
  const sql = (text: string): Promise<unknown[]> => queryAt(database.url, text);
  const launch = (): Promise<string> => launchBatch(engine, onModel(1, { concurrency: 1 }));
  const progress = async (id: string): Promise<Progress> =>
    loadProgress(engine.database.db, (await findBatch(engine.database.db, id))!);

  async function startWorker(): Promise<void> {
    const worker = await Worker.start(engine);
    onTestFinished(() => worker.stop(AbortSignal.abort()));
  }

  beforeAll(async () => {
    [server, database] = [await StandInServer.start(), await newServerDatabase()];
    const settings = { ...server.settings, DATABASE_URL: database.url, EQUIPOISE_LOG_LEVEL: "warn" };
    engine = await openEngine(parseSettings(settings), "a test");
  });
  afterAll(async () => {
    server.close();
    await engine.database.close();
    await database.drop();
  });

  it("settles what a dead worker held of a running, a paused and a cancelled batch, with no retries left", async () => {
    const { db } = engine.database;
    const ids = [await launch(), await launch(), await launch()];
    const [running, paused, cancelled] = ids;
    const dead = await RunQueue.start(engine.database, engine.reportError);
    for (const batchId of ids) {
      const [runId, workerId] = [`${batchId}-1`, 7];
      const [input] = engine.studies.get("triage")!.protocol.plan(await engine.getSnapshot(batchId));
      await dead.add(batchId, [runId]);
      await dead.fetch(batchId, 1, vi.fn());
      await db.batch.update({ where: { id: batchId }, data: { plannedRuns: 1 } });
      await db.run.create({
        data: { id: runId, batchId, position: 0, input, labels: {}, status: "running", claim: 1, workerId },
      });
      const common = { id: runId, batchId, workerId };
      await db.openCall.create({
        data: { ...common, runId, step: "solo", model: "standin:a", estimatedInput: 100, estimatedOutput: 10 },
      });
      await db.callSlot.create({
        data: { ...common, provider: "standin", concurrency: 1, askedAt: new Date(), grantedAt: new Date() },
      });
    }
    await dead.stop();
    await pauseBatch(db, paused, "A test paused it.");
    await cancelBatch(db, cancelled);
    expect([(await progress(paused)).isSettling, (await progress(cancelled)).isSettling]).toEqual([true, true]);

    await sql("UPDATE pgboss.job SET retry_limit = 0");
    await ageHeartbeats(database.url);
    server.follow(replyByPrompt);
    await Promise.all([startWorker(), startWorker()]);
    await vi.waitFor(async () => expect(await sql("SELECT name FROM pgboss.queue")).toEqual([]), PATIENTLY);
    for (const id of ids)
      expect(await progress(id)).toMatchObject({
        done: id === running ? 1 : 0,
        isSettling: false,
        bill: { estimated: 1, estimatedInput: 100 },
      });
  });

  it("leaves a run with its worker while a call waits for hours", async () => {
    let answer!: () => void;
    const answered = new Promise<void>((resolve) => (answer = resolve));
    server.follow((call) => answered.then(() => replyByPrompt(call)));
    const id = await launch();
    await startWorker();
    await vi.waitFor(() => expect(server.calls).toHaveLength(1), PATIENTLY);
    await sql("UPDATE pgboss.job SET started_on = now() - interval '9 hours', heartbeat_on = now() - interval '13 s'");
    // Long enough for that heartbeat to run out, and for a round of supervision after it.
    await sleep(4200);
    expect(await sql("SELECT state, retry_count FROM pgboss.job")).toEqual([{ state: "active", retry_count: 0 }]);
    answer();
    await vi.waitFor(
      async () => expect(await progress(id)).toMatchObject({ done: 1, calls: 10, bill: { estimated: 0 } }),
      PATIENTLY,
    );
    expect(server.calls).toHaveLength(10);
  });

  it("goes with its batch, and is dropped if it comes from before heartbeats", async () => {
    const queue = await RunQueue.start(engine.database, engine.reportError);
    const [deleted, old] = [await launch(), await launch()];
    for (const id of [deleted, old]) await queue.add(id, [`${id}-1`]);
    await queue.stop();
    await deleteRows(engine.database, [deleted], []);
    expect(await sql("SELECT name FROM pgboss.queue")).toEqual([{ name: `batch/${old}` }]);
    await sql(readMigrations().find(({ name }) => name.endsWith("_job_heartbeats"))!.sql);
    expect(await sql("SELECT name FROM pgboss.queue UNION SELECT name FROM pgboss.job")).toEqual([]);
  });
});
