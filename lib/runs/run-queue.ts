import { PgBoss, type JobAttempt } from "pg-boss";
import type { Database } from "@/lib/store/database";

const HEARTBEAT_SECONDS = 15;
export const HEARTBEAT_INTERVAL_MS = 3000;
const SUPERVISE_SECONDS = 3;
const LONGEST_JOB_SECONDS = 23 * 3600;

export interface RunJob extends JobAttempt {
  runId: string;
}

function queueOf(batchId: string): string {
  return `batch/${batchId}`;
}

/**
 * A queue for each batch, so that none waits behind another. The runs table is the truth: a job only hands a run to
 * one worker and tells when that worker dies, and a queue is refilled from the table whenever it runs dry.
 */
export class RunQueue {
  private constructor(private readonly boss: PgBoss) {}

  static async start({ queueConnection, isEmbedded }: Database, onError: (error: Error) => void): Promise<RunQueue> {
    const boss = new PgBoss({
      ...queueConnection,
      schedule: false,
      registerInstance: false,
      // With one process there is no other worker to watch.
      supervise: !isEmbedded,
      superviseIntervalSeconds: SUPERVISE_SECONDS,
      monitorIntervalSeconds: SUPERVISE_SECONDS,
    });
    boss.on("error", onError);
    await boss.start();
    if (isEmbedded) {
      for (const { name } of await boss.getQueues()) await boss.deleteQueue(name);
    }
    return new RunQueue(boss);
  }

  async open(batchId: string): Promise<void> {
    await this.boss.createQueue(queueOf(batchId), {
      // At most one waiting job for each run.
      policy: "short",
      heartbeatSeconds: HEARTBEAT_SECONDS,
      expireInSeconds: LONGEST_JOB_SECONDS,
      retryLimit: 1000,
    });
  }

  async offer(batchId: string, runIds: string[]): Promise<void> {
    await this.boss.insert(
      queueOf(batchId),
      runIds.map((runId, index) => ({ data: { runId }, singletonKey: runId, priority: runIds.length - index })),
    );
  }

  async take(batchId: string, count: number): Promise<RunJob[]> {
    const jobs = await this.boss.fetch<{ runId: string }>(queueOf(batchId), {
      batchSize: count,
      includeMetadata: true,
    });
    return jobs.map(({ id, retryCount, data }) => ({ id, retryCount, runId: data.runId }));
  }

  async keepAlive(batchId: string, jobs: RunJob[]): Promise<void> {
    if (jobs.length > 0) await this.boss.touch(queueOf(batchId), jobs);
  }

  async discard(batchId: string, jobs: RunJob[]): Promise<void> {
    if (jobs.length > 0) await this.boss.deleteJob(queueOf(batchId), jobs);
  }

  async remove(batchId: string): Promise<void> {
    await this.boss.deleteQueue(queueOf(batchId));
  }

  async stop(): Promise<void> {
    await this.boss.stop({ graceful: false });
  }
}
