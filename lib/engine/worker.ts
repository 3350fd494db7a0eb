import { randomInt } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import {
  findBatch,
  finishBatchIfComplete,
  listRunningBatches,
  pauseBatch,
  restartClock,
  type Batch,
} from "@/lib/store/batches";
import { listDroppedCallIds } from "@/lib/store/open-calls";
import { BatchCaller } from "./batch-caller";
import { BatchSession } from "./batch-session";
import { DatabaseRetry } from "./database-retry";
import type { Engine } from "./engine";
import { Housekeeping } from "./housekeeping";
import { JournalWriter } from "./journal-writer";
import { CallGate } from "./limits/call-gate";
import { RunQueue } from "./run-queue";
import { SearchIndexer } from "./search-indexer";
import { WasteGuard } from "./waste-guard";

const POLL_MS = 500;

/** Runs every running batch, or with `onlyBatchId` that one alone. */
export class Worker {
  private readonly id = randomInt(1, 2 ** 31);
  /** A batch that is resumed at once has two: a stopped one whose calls are finishing, and a new one. */
  private readonly sessions = new Set<BatchSession>();
  private readonly givingUp = new AbortController();
  private readonly databaseRetry: DatabaseRetry;
  private readonly writer: JournalWriter;
  private readonly gate: CallGate;
  private readonly housekeeping: Housekeeping;
  private readonly indexer: SearchIndexer;
  private readonly loop: Promise<void>;
  private isStopping = false;
  private isWoken = false;
  private refreshedAt = 0;
  private endSleep: () => void = () => undefined;

  private constructor(
    private readonly engine: Engine,
    private readonly queue: RunQueue,
    private readonly onlyBatchId: string | undefined,
  ) {
    const { database, log, reportError } = engine;
    this.databaseRetry = new DatabaseRetry(log, this.givingUp.signal);
    this.writer = new JournalWriter(database.prepared, this.databaseRetry);
    this.gate = new CallGate(database, this.id, () => this.databaseRetry.isWaiting, reportError);
    this.indexer = new SearchIndexer(engine, () => this.gate.lastCallEnd);
    this.housekeeping = new Housekeeping(engine);
    this.loop = this.work();
  }

  static async start(engine: Engine, onlyBatchId?: string): Promise<Worker> {
    const { database, reportError } = engine;
    if (database.isEmbedded) await restartClock(database.db, null);
    return new Worker(engine, await RunQueue.start(database, reportError), onlyBatchId);
  }

  /** Looks for changes now, without waiting for the next poll. */
  wake(): void {
    this.isWoken = true;
    this.endSleep();
  }

  /** True while it holds a run, such as one whose last call is finishing after a pause. */
  get isBusy(): boolean {
    return this.sessions.size > 0;
  }

  /** True while replies wait in memory for the database to come back. */
  get isHeldUp(): boolean {
    return this.databaseRetry.isWaiting;
  }

  /** Lets the calls in flight finish, since they are paid for, unless `force` aborts. Their runs go back in the queue. */
  async stop(force?: AbortSignal, { finishIndexing = false } = {}): Promise<void> {
    const drop = (): void => {
      this.givingUp.abort();
      for (const { caller } of this.sessions) caller.abort();
    };
    this.isStopping = true;
    for (const { caller } of this.sessions) caller.stop();
    if (force?.aborted) drop();
    force?.addEventListener("abort", drop);
    this.wake();
    await this.loop;
    await Promise.all([...this.sessions].map((session) => session.drain()));
    await Promise.all([
      this.gate.idle(),
      this.housekeeping.idle(),
      this.indexer.finish(finishIndexing ? force : AbortSignal.abort()),
    ]);
    await this.queue.stop();
  }

  private async work(): Promise<void> {
    while (!this.isStopping) {
      this.isWoken = false;
      await this.tick().catch(this.engine.reportError);
      await (this.isWoken ? nextTurn() : this.sleep());
    }
  }

  private sleep(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, POLL_MS);
      this.endSleep = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  private async tick(): Promise<void> {
    // Taken before the list, so that a session that pauses its batch meanwhile is not replaced because of an outdated status.
    const stopped = new Set([...this.sessions].filter(({ caller }) => caller.stopped.aborted && !caller.isPausing));
    const running = await this.databaseRetry.run(async () =>
      this.isStopping ? [] : listRunningBatches(this.engine.database.db, this.onlyBatchId),
    );
    if (this.isStopping) return;
    await this.windDownSessions(new Set(running.map(({ id }) => id)), stopped);
    if ((running.length > 0 || this.isBusy) && Date.now() - this.refreshedAt >= POLL_MS) {
      await this.dropCalls();
      await this.gate.refresh();
      const reason = await this.housekeeping.whyToPause();
      if (reason && running.length > 0) return this.pauseAll(running, reason);
      this.refreshedAt = Date.now();
    }
    for (const batch of running) await this.advance(batch, stopped).catch(this.engine.reportError);
  }

  private async dropCalls(): Promise<void> {
    if (!this.gate.hasCallsInFlight) return;
    const ids = await listDroppedCallIds(this.engine.database.db, this.id);
    for (const { caller } of this.sessions) caller.drop(ids);
  }

  private async pauseAll(batches: Batch[], reason: string): Promise<void> {
    for (const { caller } of this.sessions) caller.stop();
    for (const { id } of batches) await pauseBatch(this.engine.database.db, id, reason);
    this.engine.log.info({ batches: batches.map(({ id }) => id), reason }, "Batches paused");
  }

  private async windDownSessions(runningIds: Set<string>, stopped: Set<BatchSession>): Promise<void> {
    const { db } = this.engine.database;
    for (const session of this.sessions) {
      const id = session.batchId;
      const status = runningIds.has(id) ? "running" : (await findBatch(db, id))?.status;
      if (status === "cancelled" || status === undefined) session.caller.abort();
      else if (status !== "running") session.caller.stop();
      if (!session.isIdle || !session.caller.stopped.aborted) continue;
      if (stopped.has(session)) {
        await this.cleanUpIfIdle(id);
        this.sessions.delete(session);
      } else if (!session.caller.isPausing) this.wake();
    }
  }

  private async cleanUpIfIdle(batchId: string): Promise<void> {
    if ([...this.sessions].some((session) => session.batchId === batchId && !session.isIdle)) return;
    await this.queue.cleanUp(batchId);
  }

  private async openSession(batch: Batch): Promise<BatchSession | null> {
    const { engine, queue, writer, gate, databaseRetry } = this;
    const study = engine.studies.get(batch.kind);
    if (study?.protocol.version !== batch.kindVersion) {
      const reason = `This batch began under the protocol of Equipoise ${batch.productVersion}, which this version does not follow. Finish it with that version, or run it again.`;
      await pauseBatch(engine.database.db, batch.id, reason);
      return null;
    }
    const snapshot = await engine.getSnapshot(batch.id);
    if (this.isStopping) return null;
    const caller = new BatchCaller(batch, { engine, gate, databaseRetry, workerId: this.id });
    const session = new BatchSession({
      engine,
      queue,
      writer,
      databaseRetry,
      caller,
      guard: new WasteGuard(batch, study.protocol.infeasibleAdvice),
      indexer: this.indexer,
      study,
      snapshot,
      workerId: this.id,
      onRoom: () => this.wake(),
    });
    this.sessions.add(session);
    engine.log.info({ batch: batch.id }, "Working on batch");
    return session;
  }

  private async advance(batch: Batch, stopped: Set<BatchSession>): Promise<void> {
    const { database, log } = this.engine;
    const session =
      [...this.sessions].find((one) => one.batchId === batch.id && !stopped.has(one)) ??
      (await this.openSession(batch));
    if (!session || session.caller.stopped.aborted) return;
    session.caller.batch = batch;
    const isPlanning = batch.plannedRuns < batch.runCount;
    if (isPlanning) await session.planChunk(batch);
    if ((await session.fill()) || isPlanning) this.wake();
    else if (session.isIdle && (await finishBatchIfComplete(database.db, batch.id))) {
      log.info({ batch: batch.id }, "Batch ended");
      this.engine.onBatchEnd?.(batch.id);
      this.housekeeping.vacuum();
      this.wake();
    } else if (database.isEmbedded) await this.cleanUpIfIdle(batch.id);
  }
}
