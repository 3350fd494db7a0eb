import type { Batch } from "@/lib/store/batches";
import { claimRuns, createRuns, listQueuedRunIds, type ClaimedRun } from "@/lib/store/runs";
import type { RunInput } from "@/lib/study-kit/protocol";
import type { BatchCaller } from "./batch-caller";
import { executeRun, type RunParts } from "./execute-run";
import type { RunJob, RunQueue } from "./run-queue";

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
  readonly batchId: string;
  private readonly active = new Set<Promise<void>>();
  /** More runs than permits, so that a permit is never idle while its run is scoring or storing. */
  private readonly spare: number;
  private plan: { inputs: Iterator<RunInput>; position: number } | undefined;

  constructor(private readonly parts: SessionParts) {
    this.caller = parts.caller;
    this.batchId = parts.caller.batch.id;
    this.spare = Math.floor(parts.caller.batch.concurrency / 4);
  }

  get isIdle(): boolean {
    return this.active.size === 0;
  }

  async drain(): Promise<void> {
    await Promise.all(this.active);
  }

  /** Runs are fetched several at a time, since each fetch costs a few queries. */
  private get room(): number {
    const room = this.caller.batch.concurrency + this.spare - this.active.size;
    return room > this.spare / 2 ? room : 0;
  }

  /** Creates the next runs of the plan. */
  async planChunk({ plannedRuns: from }: Batch): Promise<void> {
    const { engine, study, snapshot } = this.parts;
    if (!this.plan || this.plan.position > from)
      this.plan = { inputs: study.protocol.plan(snapshot)[Symbol.iterator](), position: 0 };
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
      inputs.map((input) => ({ input, labels: study.protocol.labels(snapshot, input) })),
    );
  }

  /** Starts as many runs as there is room for, and says whether the queue had any job. */
  async fill(): Promise<boolean> {
    const { engine, queue, workerId } = this.parts;
    const jobs = this.room > 0 ? await this.fetchJobs(this.room) : [];
    if (jobs.length === 0) return false;
    const unclaimed = new Map(jobs.map((job) => [job.data.runId, job]));
    try {
      for (const run of await claimRuns(engine.database.db, workerId, this.batchId, [...unclaimed.keys()])) {
        this.start(run, unclaimed.get(run.id)!);
        unclaimed.delete(run.id);
      }
    } finally {
      for (const job of unclaimed.values()) queue.finish(job);
    }
    return true;
  }

  private async fetchJobs(count: number): Promise<RunJob[]> {
    const { engine, queue } = this.parts;
    // A worker that has lost a job was taken for dead. It starts no further call until it has a new session.
    const fetch = (): Promise<RunJob[]> => queue.fetch(this.batchId, count, () => this.caller.stop());
    const jobs = await fetch();
    if (jobs.length > 0) return jobs;
    const waiting = await listQueuedRunIds(engine.database.db, this.batchId, Math.max(CHUNK, count));
    if (waiting.length === 0) return [];
    await queue.add(this.batchId, waiting);
    return fetch();
  }

  private start(run: ClaimedRun, job: RunJob): void {
    const ended = executeRun(run, this.parts)
      .catch(this.parts.engine.reportError)
      .finally(() => {
        this.parts.queue.finish(job);
        this.active.delete(ended);
        if (this.room > 0) this.parts.onRoom();
      });
    this.active.add(ended);
  }
}
