import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { messageOf } from "@/lib/base/input-error";
import { storable, storableText } from "@/lib/base/storable";
import type { StopSignals } from "@/lib/models/model-gateway";
import { isProviderFault } from "@/lib/models/provider-fault";
import { pauseBatch, type Batch } from "@/lib/store/batches";
import { readJournal } from "@/lib/store/journal-entries";
import {
  claimRuns,
  completeRun,
  createRuns,
  failRun,
  listQueuedRunIds,
  releaseRun,
  type ClaimedRun,
} from "@/lib/store/runs";
import type { RunInput, StudyKind } from "@/lib/study/study-kind";
import type { Engine } from "./engine";
import type { JournalWriter } from "./journal-writer";
import { HEARTBEAT_INTERVAL_MS, type RunJob, type RunQueue } from "./run-queue";
import { JournalMismatch, journalledTools } from "./run-tools";

/** Small enough that the embedded database, which blocks while it works, never holds a page for long. */
const CHUNK = 250;

function needsPause(error: unknown): error is Error {
  return error instanceof JournalMismatch || (isProviderFault(error) && error.remedy === "pause");
}

export interface SessionParts {
  engine: Engine;
  queue: RunQueue;
  writer: JournalWriter;
  study: StudyKind;
  snapshot: unknown;
  /** Called when a run ends, so that the worker fills its place at once. */
  onRunEnd(): void;
}

/** One worker's share of one running batch, from its start to a pause, a cancel or its end. */
export class BatchSession {
  private readonly active = new Map<RunJob, Promise<void>>();
  private spentJobs: RunJob[] = [];
  /** Runs whose end could not be written. They are still ours, and go back in the queue once the database answers. */
  private readonly stranded = new Map<RunJob, ClaimedRun>();
  private readonly stopping = new AbortController();
  private readonly aborting = new AbortController();
  private readonly limitCalls: LimitFunction;
  private plan: { inputs: Iterator<RunInput>; position: number } | undefined;
  private lastHeartbeat = Date.now();

  constructor(
    private readonly batch: Batch,
    private readonly parts: SessionParts,
  ) {
    this.limitCalls = pLimit(batch.concurrency);
    setMaxListeners(0, this.stopping.signal, this.aborting.signal);
  }

  get isStopped(): boolean {
    return this.stopping.signal.aborted;
  }

  get isIdle(): boolean {
    return this.active.size === 0 && this.stranded.size === 0;
  }

  /** Starts no further call. Those in flight are paid for, so they finish and are journalled. */
  stop(): void {
    this.stopping.abort();
  }

  abort(): void {
    this.stop();
    this.aborting.abort();
  }

  async drain(): Promise<void> {
    await Promise.all(this.active.values());
    await this.tendJobs();
  }

  /** Clears the jobs of runs that have ended, and tells the queue that the others are still held. */
  async tendJobs(): Promise<void> {
    const { engine, queue } = this.parts;
    for (const [job, run] of this.stranded) {
      await releaseRun(engine.database.db, run);
      this.stranded.delete(job);
      this.spentJobs.push(job);
    }
    const spent = this.spentJobs;
    this.spentJobs = [];
    await queue.discard(this.batch.id, spent);
    if (Date.now() - this.lastHeartbeat < HEARTBEAT_INTERVAL_MS) return;
    this.lastHeartbeat = Date.now();
    await queue.keepAlive(this.batch.id, [...this.active.keys()]);
  }

  async planChunk(from: number): Promise<void> {
    const { engine, study, snapshot } = this.parts;
    if (!this.plan || this.plan.position > from)
      this.plan = { inputs: study.plan(snapshot)[Symbol.iterator](), position: 0 };
    const inputs: RunInput[] = [];
    for (; inputs.length < CHUNK; this.plan.position++) {
      const next = this.plan.inputs.next();
      if (next.done) break;
      if (this.plan.position >= from) inputs.push(next.value);
    }
    await createRuns(
      engine.database.db,
      this.batch.id,
      from,
      inputs.map((input) => ({ input, labels: study.labels(snapshot, input) })),
    );
  }

  /** Starts as many runs as there is room for, and says whether the queue had any job. */
  async fill(): Promise<boolean> {
    const room = this.batch.concurrency - this.active.size;
    const jobs = room > 0 ? await this.takeJobs(room) : [];
    if (jobs.length === 0) return false;
    const abandoned = jobs.filter(({ retryCount }) => retryCount > 0);
    const runs = await claimRuns(
      this.parts.engine.database.db,
      jobs.map(({ runId }) => runId),
      abandoned.map(({ runId }) => runId),
    );
    const unstarted = new Map(runs.map((run) => [run.id, run]));
    for (const job of jobs) {
      const run = unstarted.get(job.runId);
      unstarted.delete(job.runId);
      if (run) this.start(job, run);
      else this.spentJobs.push(job);
    }
    return true;
  }

  private async takeJobs(count: number): Promise<RunJob[]> {
    const { engine, queue } = this.parts;
    const jobs = await queue.take(this.batch.id, count);
    if (jobs.length > 0) return jobs;
    const waiting = await listQueuedRunIds(engine.database.db, this.batch.id, Math.max(CHUNK, count));
    if (waiting.length === 0) return [];
    await queue.offer(this.batch.id, waiting);
    return queue.take(this.batch.id, count);
  }

  private start(job: RunJob, run: ClaimedRun): void {
    const ended = this.execute(run)
      .then(() => void this.spentJobs.push(job))
      .catch((error: unknown) => {
        this.stranded.set(job, run);
        this.parts.engine.reportError(error);
      })
      .finally(() => {
        this.active.delete(job);
        this.parts.onRunEnd();
      });
    this.active.set(job, ended);
  }

  private call<Reply>(send: (signals: StopSignals) => Promise<Reply>): Promise<Reply> {
    return this.limitCalls(async () => {
      try {
        return await send({ stop: this.stopping.signal, abort: this.aborting.signal });
      } catch (error) {
        // Here and not when the run ends, so that the calls waiting for this one's place never go out.
        if (needsPause(error)) await this.pause(error.message);
        throw error;
      }
    });
  }

  private async pause(reason: string): Promise<void> {
    if (this.isStopped) return;
    // The worker replaces a stopped session only once it is idle, which is after this write.
    this.stop();
    await pauseBatch(this.parts.engine.database.db, this.batch.id, storableText(reason));
  }

  private async execute(run: ClaimedRun): Promise<void> {
    const { engine, writer, study, snapshot } = this.parts;
    const { db } = engine.database;
    const journal = run.claim > 1 ? await readJournal(db, [run.id]) : [];
    const tools = journalledTools(run, journal, {
      db,
      writer,
      vectors: engine.vectors,
      call: (request) => this.call((signals) => engine.models.complete(request, signals)),
      embed: (request) => this.call((signals) => engine.models.embed(request, signals)),
      signal: this.stopping.signal,
    });
    try {
      // A run that calls no model never waits for anything, and would keep pages waiting instead.
      await nextTurn();
      const result = storable(await study.run(snapshot, run.input, tools));
      await completeRun(db, run, {
        result,
        outcome: study.outcome(result),
        digest: study.digest(result),
        scores: study.scores(snapshot, run.input, result),
        transcript: study.transcript(snapshot, run.input, result),
      });
    } catch (error) {
      await tools.settled();
      if (needsPause(error)) await this.pause(error.message);
      await (this.isStopped ? releaseRun(db, run) : failRun(db, run, storableText(messageOf(error))));
    }
  }
}
