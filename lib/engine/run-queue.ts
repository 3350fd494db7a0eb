import { setTimeout as sleep } from "node:timers/promises";
import { PgBoss, type Job } from "pg-boss";
import { groupBy } from "@/lib/base/collections";
import type { Database } from "@/lib/store/database";
import { listActiveQueues, QUEUE_PREFIX } from "@/lib/store/jobs";
import { recoverAbandonedWork } from "./abandoned-work";

const HEARTBEAT_MS = 1000;
const SUPERVISE_MS = 2000;
/** A longer gap between two rounds of supervision counts as an outage. */
const OUTAGE_MS = 5000;
const QUEUE_OPTIONS = {
  // One job for each run, waiting or active.
  policy: "exclusive",
  // A rule-based debate can block the thread, and so the heartbeat, for 7 s.
  heartbeatSeconds: 15,
  // The most that pg-boss allows: only a missed heartbeat should take a run from its worker.
  expireInSeconds: 14 * 24 * 3600,
  retryLimit: 2 ** 31 - 1,
} as const;

export type RunJob = Job<{ runId: string }>;

/** The queue of a batch that stops is dropped, which another worker may not know yet. */
function ignoreMissingQueue(error: unknown): undefined {
  if ((error as { code?: string }).code !== "PGBOSS_QUEUE_NOT_FOUND") throw error;
}

/** A pg-boss queue for each batch, so that none waits behind another. An empty one is refilled from the runs table. */
export class RunQueue {
  /** The jobs that this worker holds, each with what to call if pg-boss takes it back. */
  private readonly held = new Map<RunJob, () => void>();
  /** Deleted together, since a query for each would slow the embedded database. */
  private readonly finished = new Set<RunJob>();
  private readonly stopping = new AbortController();
  private readonly loops: Promise<void>[];
  private supervisedAt = Date.now();
  private failedAt = 0;

  private constructor(
    private readonly boss: PgBoss,
    private readonly database: Database,
    private readonly reportError: (error: unknown) => void,
  ) {
    // The embedded database has only this worker, so it needs no heartbeat.
    this.loops = database.isEmbedded
      ? []
      : [this.repeat(HEARTBEAT_MS, () => this.sendHeartbeats()), this.repeat(SUPERVISE_MS, () => this.supervise())];
  }

  static async start(database: Database, reportError: (error: unknown) => void): Promise<RunQueue> {
    const unused = { schedule: false, registerInstance: false, reindex: false, monitorVacuum: false };
    // `supervise` below replaces pg-boss's own timer, which would expire every job after an outage.
    const boss = new PgBoss({ ...database.queueConnection, ...unused, supervise: false, monitorIntervalSeconds: 1 });
    await boss.on("error", reportError).start();
    if (database.isEmbedded) {
      for (const { name } of await boss.getQueues()) await boss.deleteQueue(name);
      await recoverAbandonedWork(database);
    }
    return new RunQueue(boss, database, reportError);
  }

  async add(batchId: string, runIds: string[]): Promise<void> {
    await this.deleteFinished();
    await this.boss.createQueue(QUEUE_PREFIX + batchId, QUEUE_OPTIONS);
    await this.boss.insert(
      QUEUE_PREFIX + batchId,
      runIds.map((runId, index) => ({ data: { runId }, singletonKey: runId, priority: runIds.length - index })),
    );
  }

  /** Each job stays active until `finish` is called with it. */
  async fetch(batchId: string, batchSize: number, onLost: () => void): Promise<RunJob[]> {
    const jobs =
      (await this.boss.fetch<RunJob["data"]>(QUEUE_PREFIX + batchId, { batchSize }).catch(ignoreMissingQueue)) ?? [];
    for (const job of jobs) this.held.set(job, onLost);
    if (jobs.length > 0) await this.deleteFinished().catch(this.reportError);
    return jobs;
  }

  finish(job: RunJob): void {
    this.held.delete(job);
    this.finished.add(job);
  }

  /** Call it when this worker holds no run of the batch. */
  async cleanUp(batchId: string): Promise<void> {
    await this.deleteFinished();
    // With no heartbeat, a job whose fetch lost its answer would stay active for ever.
    if (this.database.isEmbedded) await this.boss.deleteQueue(QUEUE_PREFIX + batchId);
    await recoverAbandonedWork(this.database);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.loops);
    await this.deleteFinished().catch(this.reportError);
    await this.boss.stop({ graceful: false });
  }

  private async deleteFinished(): Promise<void> {
    for (const [name, jobs] of groupBy([...this.finished], (job) => job.name)) {
      await this.boss.deleteJob(name, jobs).catch(ignoreMissingQueue);
      for (const job of jobs) this.finished.delete(job);
    }
  }

  private async sendHeartbeats(): Promise<void> {
    const touches = [...groupBy([...this.held.keys()], (job) => job.name)].map(async ([name, jobs]) => {
      const touched = new Set((await this.boss.touch(name, jobs).catch(ignoreMissingQueue))?.settled);
      for (const job of jobs) if (!touched.has(job.id)) this.held.get(job)?.();
    });
    await Promise.all([...touches, this.deleteFinished()]);
  }

  private async supervise(): Promise<void> {
    const names = await listActiveQueues(this.database.db);
    if (Date.now() - this.supervisedAt > OUTAGE_MS) this.failedAt = Date.now();
    this.supervisedAt = Date.now();
    // An outage stops every worker's heartbeat, so the others get a full period to come back with their replies.
    if (Date.now() - this.failedAt > QUEUE_OPTIONS.heartbeatSeconds * 1000)
      for (const name of names) await this.boss.supervise(name);
    await recoverAbandonedWork(this.database);
  }

  private async repeat(everyMs: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const interval = sleep(everyMs, undefined, { signal }).catch(() => undefined);
      await work().catch((error: unknown) => {
        this.failedAt = Date.now();
        this.reportError(error);
      });
      await interval;
    }
  }
}
