import type { Database, Db } from "./database";
import type { Cohort } from "./generated/client";
import { QUEUE_PREFIX } from "./jobs";

export type CohortToDelete = Pick<Cohort, "id" | "name" | "source" | "authorId">;

/** These cohorts and the versions that they replaced, the newest first. */
export function listWithEarlierVersions(db: Db, ids: string[]): Promise<CohortToDelete[]> {
  return db.$queryRaw`
    WITH RECURSIVE version AS (
      SELECT id FROM "Cohort" WHERE id = ANY(${ids}::text[])
      UNION SELECT earlier.id FROM "Cohort" earlier JOIN version ON earlier."replacedById" = version.id)
    SELECT id, name, source, "authorId" FROM "Cohort" JOIN version USING (id) ORDER BY "createdAt" DESC, position`;
}

/** Those of these cohorts that were stored by a launch, and that nobody has imported or typed. */
export function listLaunchedCohorts(db: Db, ids: string[]): Promise<CohortToDelete[]> {
  return db.$queryRaw`
    SELECT id, name, source, "authorId" FROM "Cohort"
    WHERE id = ANY(${ids}::text[]) AND origin IS NULL AND source IN ('generated', 'file') ORDER BY position`;
}

/** The inline cohorts of each pilot batch. A pilot runs only the first of them, but its spec holds them all. */
export function listPilotCohorts(db: Db): Promise<{ id: string; cohorts: unknown[] }[]> {
  return db.$queryRaw`
    SELECT id, spec #> '{cohorts,inline}' AS cohorts FROM "Batch" WHERE spec -> 'pilot' <> 'false' AND spec -> 'cohorts' ? 'inline'`;
}

export function countNotesIn(db: Db, batchIds: string[]): Promise<number> {
  return db.note.count({ where: { run: { batchId: { in: batchIds } } } });
}

/** One transaction on a dedicated session, since deleting a large batch would exceed Prisma's transaction timeout. */
export async function deleteRows(database: Database, batchIds: string[], cohortIds: string[]): Promise<void> {
  await database.exclusively(async (session) => {
    await session.exec("BEGIN");
    await session.query(`DELETE FROM "Batch" WHERE id = ANY($1::text[])`, [batchIds]);
    await session.query(`DELETE FROM "StoredView" WHERE "batchIds" && $1::text[]`, [batchIds]);
    await session.query(`DELETE FROM "Cohort" WHERE id = ANY($1::text[])`, [cohortIds]);
    // pg-boss makes its tables when the first worker starts.
    if ((await session.query("SELECT FROM pg_namespace WHERE nspname = 'pgboss'")).rows.length > 0)
      await session.query(
        "SELECT pgboss.delete_queue(name) FROM (SELECT name FROM pgboss.queue WHERE name = ANY($1::text[]) FOR UPDATE) queue",
        [batchIds.map((id) => QUEUE_PREFIX + id)],
      );
    // The planner's statistics hold samples of the deleted rows, and ANALYZE does not clear them for an empty table.
    if (database.isEmbedded)
      await session.exec(
        "DELETE FROM pg_statistic WHERE starelid IN (SELECT oid FROM pg_class WHERE relnamespace = 'public'::regnamespace)",
      );
    await session.exec("COMMIT");
    if (!database.isEmbedded) await session.exec("ANALYZE");
  });
  await database.vacuum();
}
