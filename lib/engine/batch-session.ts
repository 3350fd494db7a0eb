import type { Batch } from "@/lib/store/batches";
import { claimRuns, createRuns, listQueuedRunIds, type ClaimedRun } from "@/lib/store/runs";
import type { RunInput } from "@/lib/study-kit/protocol";
import type { BatchCaller } from "./batch-caller";
import { executeRun, type RunParts } from "./execute-run";
import type { RunQueue } from "./run-queue";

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
  /** More runs than places, so that a place is never idle while its run is scoring or storing. */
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

  /** Runs are taken several at a time, since each taking costs a few queries. */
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
    const ids = this.room > 0 ? await this.takeJobs(this.room) : [];
    if (ids.length === 0) return false;
    for (const run of await claimRuns(this.parts.engine.database.db, this.parts.workerId, ids)) this.start(run);
    return true;
  }

  private async takeJobs(count: number): Promise<string[]> {
    const { engine, queue } = this.parts;
    const ids = await queue.take(this.batchId, count);
    if (ids.length > 0) return ids;
    const waiting = await listQueuedRunIds(engine.database.db, this.batchId, Math.max(CHUNK, count));
    if (waiting.length === 0) return [];
    // Opened each time, since another worker may have removed it when the batch last ended.
    await queue.open(this.batchId);
    await queue.offer(this.batchId, waiting);
    return queue.take(this.batchId, count);
  }

  private start(run: ClaimedRun): void {
    const ended = executeRun(run, this.parts)
      .catch(this.parts.engine.reportError)
      .finally(() => {
        this.active.delete(ended);
        if (this.room > 0) this.parts.onRoom();
      });
    this.active.add(ended);
  }
}
