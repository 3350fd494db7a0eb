import type { SqlSession } from "./migrations";
import type { OpenCall } from "./open-calls";

const WORKER_LOCKS = 72_707_371;
const PRESENT = `SELECT objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND classid = ${WORKER_LOCKS} AND objsubid = 2`;

/** For as long as this session lasts, which the server ends once it has been silent for `silenceSeconds`. */
export async function announceWorker(session: SqlSession, workerId: number, silenceSeconds: number): Promise<void> {
  await session.exec(`SET idle_session_timeout = '${silenceSeconds}s'`);
  // Shared, since the server may not yet have noticed the end of this worker's earlier session.
  await session.query(`SELECT pg_advisory_lock_shared(${WORKER_LOCKS}, $1::int)`, [workerId]);
}

export async function releaseWorkOfAbsent(session: SqlSession): Promise<void> {
  await session.exec(`
    UPDATE "Run" SET status = 'queued' WHERE id IN (
      SELECT id FROM "Run" WHERE status = 'running' AND "batchId" IN (SELECT id FROM "Batch" WHERE status IN ('running', 'paused'))
        AND coalesce("workerId", 0) NOT IN (${PRESENT}) FOR NO KEY UPDATE SKIP LOCKED)`);
  await session.exec(`
    UPDATE "CallSlot" SET "isOrphaned" = true WHERE id IN (
      SELECT id FROM "CallSlot" WHERE NOT "isOrphaned" AND "workerId" NOT IN (${PRESENT}) FOR NO KEY UPDATE SKIP LOCKED)`);
}

export async function listCallsOfAbsent(session: SqlSession): Promise<OpenCall[]> {
  return (await session.query(`SELECT * FROM "OpenCall" WHERE "workerId" NOT IN (${PRESENT})`)).rows as OpenCall[];
}
