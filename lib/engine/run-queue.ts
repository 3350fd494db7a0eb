import { PgBoss } from "pg-boss";
import type { Database } from "@/lib/store/database";

function queueOf(batchId: string): string {
  return `batch/${batchId}`;
}

/**
 * A queue for each batch, so that none waits behind another. The runs table is the truth: a job only hands a run to
 * one worker, and a queue is refilled from the table whenever it runs dry.
 */
export class RunQueue {
  private constructor(private readonly boss: PgBoss) {}

  static async start({ queueConnection, isEmbedded }: Database, onError: (error: Error) => void): Promise<RunQueue> {
    // No job outlives its handing over, so there is none to watch.
    const boss = new PgBoss({ ...queueConnection, schedule: false, supervise: false, registerInstance: false });
    boss.on("error", onError);
    await boss.start();
    if (isEmbedded) {
      for (const { name } of await boss.getQueues()) await boss.deleteQueue(name);
    }
    return new RunQueue(boss);
  }

  async open(batchId: string): Promise<void> {
    // At most one waiting job for each run.
    await this.boss.createQueue(queueOf(batchId), { policy: "short" });
  }

  async offer(batchId: string, runIds: string[]): Promise<void> {
    await this.boss.insert(
      queueOf(batchId),
      runIds.map((runId, index) => ({ data: { runId }, singletonKey: runId, priority: runIds.length - index })),
    );
  }

  /** Gives the ids of runs. */
  async take(batchId: string, count: number): Promise<string[]> {
    const jobs = await this.boss.fetch<{ runId: string }>(queueOf(batchId), { batchSize: count });
    if (jobs.length > 0)
      await this.boss.deleteJob(
        queueOf(batchId),
        jobs.map(({ id }) => id),
      );
    return jobs.map(({ data }) => data.runId);
  }

  async remove(batchId: string): Promise<void> {
    await this.boss.deleteQueue(queueOf(batchId));
  }

  async stop(): Promise<void> {
    await this.boss.stop({ graceful: false });
  }
}
