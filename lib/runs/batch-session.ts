import type { Batch } from "@/lib/store/batches";
import { claimRuns, createRuns, listQueuedRunIds, releaseRun, type ClaimedRun } from "@/lib/store/runs";
import type { RunInput } from "@/lib/study/study-kind";
import type { BatchCaller } from "./batch-caller";
import { executeRun, type RunParts } from "./execute-run";
import { HEARTBEAT_INTERVAL_MS, type RunJob, type RunQueue } from "./run-queue";

/** Small enough that the embedded database, which does one thing at a time, never holds a page or a reply for long. */
const CHUNK = 250;

export interface SessionParts extends RunParts {
  queue: RunQueue;
  workerId: number;
  /** Called when there is room for more runs, so that the worker fills it at once. */
  onRoom(): void;
}

/** One worker's share of one running batch, from its start to a pause, a cancel or its end. */
export class BatchSession {
  readonly caller: BatchCaller;
  private readonly batchId: string;
  private readonly active = new Map<RunJob, Promise<void>>();
  private readonly spentJobs: RunJob[] = [];
  /** Runs whose end the database refused. They are still ours, and go back in the queue. */
  private readonly stranded = new Map<RunJob, ClaimedRun>();
  /** More runs than places, so that a place is never idle while its run is scoring or storing. */
  private readonly spare: number;
  private plan: { inputs: Iterator<RunInput>; position: number } | undefined;
  private lastHeartbeat = Date.now();

  constructor(private readonly parts: SessionParts) {
    this.caller = parts.caller;
    this.batchId = parts.caller.batch.id;
    this.spare = Math.floor(parts.caller.batch.concurrency / 4);
  }

  get isIdle(): boolean {
    return this.active.size === 0 && this.stranded.size === 0;
  }

  get isAtWork(): boolean {
    return this.active.size > 0;
  }

  /** Runs are taken several at a time, since each taking costs a few queries. */
  private get room(): number {
    const room = this.caller.batch.concurrency + this.spare - this.active.size;
    return room > this.spare / 2 ? room : 0;
  }

  /** Clears the jobs of runs that have ended, and tells the queue that the others are still held. */
  async tendJobs(): Promise<void> {
    const { engine, queue } = this.parts;
    for (const [job, run] of this.stranded) {
      await releaseRun(engine.database.db, run);
      this.stranded.delete(job);
      this.spentJobs.push(job);
    }
    await queue.discard(this.batchId, this.spentJobs.splice(0));
    if (Date.now() - this.lastHeartbeat < HEARTBEAT_INTERVAL_MS) return;
    await queue.keepAlive(this.batchId, [...this.active.keys()]);
    this.lastHeartbeat = Date.now();
  }

  /** Creates the next runs of the plan. */
  async planChunk({ plannedRuns: from }: Batch): Promise<void> {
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
      this.batchId,
      from,
      inputs.map((input) => ({ input, labels: study.labels(snapshot, input) })),
    );
  }

  /** Starts as many runs as there is room for, and says whether the queue had any job. */
  async fill(): Promise<boolean> {
    const jobs = this.room > 0 ? await this.takeJobs(this.room) : [];
    if (jobs.length === 0) return false;
    const runs = await claimRuns(this.parts.engine.database.db, this.parts.workerId, jobs);
    const claimed = new Map(runs.map((run) => [run.jobId, run]));
    for (const job of jobs) {
      const run = claimed.get(job.id);
      if (run) this.start(job, run);
      else this.spentJobs.push(job);
    }
    return true;
  }

  private async takeJobs(count: number): Promise<RunJob[]> {
    const { engine, queue } = this.parts;
    const jobs = await queue.take(this.batchId, count);
    if (jobs.length > 0) return jobs;
    const waiting = await listQueuedRunIds(engine.database.db, this.batchId, Math.max(CHUNK, count));
    if (waiting.length === 0) return [];
    await queue.offer(this.batchId, waiting);
    return queue.take(this.batchId, count);
  }

  private start(job: RunJob, run: ClaimedRun): void {
    const ended = executeRun(run, this.parts)
      .then(() => void this.spentJobs.push(job))
      .catch((error: unknown) => {
        this.stranded.set(job, run);
        this.parts.engine.reportError(error);
      })
      .finally(() => {
        this.active.delete(job);
        if (this.room > 0) this.parts.onRoom();
      });
    this.active.set(job, ended);
  }
}
