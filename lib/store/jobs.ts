// Joins pg-boss's tables to ours. A worker holds a run for as long as the run's job is active.
import type { Db } from "./database";
import { Prisma } from "./generated/client";
import type { OpenCall } from "./open-calls";

export const QUEUE_PREFIX = "batch/";

const ACTIVE_JOBS = Prisma.sql`SELECT name, singleton_key FROM pgboss.job WHERE state = 'active' AND starts_with(name, ${QUEUE_PREFIX})`;
const HELD_RUNS = Prisma.sql`SELECT id, "workerId" FROM "Run" JOIN (${ACTIVE_JOBS}) job ON id = singleton_key WHERE "workerId" IS NOT NULL`;

export async function listActiveQueues(db: Db): Promise<string[]> {
  return (await db.$queryRaw<{ name: string }[]>`SELECT DISTINCT name FROM (${ACTIVE_JOBS}) job`).map(
    ({ name }) => name,
  );
}

/** Requeues runs that no worker holds, frees the permits of workers with no runs, and drops stopped batches' queues. */
export async function releaseUnheldWork(db: Db): Promise<void> {
  // Joining on `claim` skips a run that is claimed during this statement. Incrementing it fences off the old worker.
  await db.$executeRaw`
    WITH unheld AS MATERIALIZED (
      SELECT id, claim FROM "Run" WHERE status = 'running' AND "batchId" IN (SELECT id FROM "Batch" WHERE status IN ('running', 'paused'))
        AND id NOT IN (SELECT id FROM (${HELD_RUNS}) held)),
    requeued AS (
      UPDATE "Run" SET status = 'queued', claim = claim + 1, "workerId" = NULL WHERE id IN (
        SELECT id FROM "Run" JOIN unheld USING (id, claim) WHERE status = 'running' FOR NO KEY UPDATE OF "Run" SKIP LOCKED))
    UPDATE "CallSlot" SET "isOrphaned" = true WHERE id IN (
      SELECT id FROM "CallSlot" WHERE NOT "isOrphaned" AND "workerId" NOT IN (SELECT "workerId" FROM (${HELD_RUNS}) held)
      FOR NO KEY UPDATE SKIP LOCKED)`;
  await db.$executeRaw`
    SELECT pgboss.delete_queue(name) FROM (
      SELECT name FROM pgboss.queue WHERE starts_with(name, ${QUEUE_PREFIX}) AND name NOT IN (SELECT name FROM (${ACTIVE_JOBS}) job)
        AND name NOT IN (SELECT ${QUEUE_PREFIX} || id FROM "Batch" WHERE status = 'running') FOR UPDATE SKIP LOCKED) idle`;
}

export function listAbandonedCalls(db: Db): Promise<OpenCall[]> {
  return db.$queryRaw`SELECT * FROM "OpenCall" WHERE ("runId", "workerId") NOT IN (${HELD_RUNS})`;
}
