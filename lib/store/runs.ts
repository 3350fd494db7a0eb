import type { Labels, RunInput } from "@/lib/study-kit/protocol";
import type { RunScores } from "@/lib/study-kit/study";
import type { Prepared } from "./connections";
import type { Db } from "./database";
import { Prisma, type Run as RunRow, type RunStatus } from "./generated/client";

export type { RunStatus };
export type Run = Omit<RunRow, "input" | "labels" | "result" | "digest"> & {
  input: RunInput;
  labels: Labels;
  result: unknown;
  digest: unknown;
};
export type ClaimedRun = Pick<Run, "id" | "batchId" | "input" | "claim" | "wasRetried">;

export function formatRunId(batchId: string, position: number): string {
  return `${batchId}-${position + 1}`;
}

/** Creates the runs from position `from`, unless another worker has. */
export function createRuns(
  db: Db,
  batchId: string,
  from: number,
  runs: { input: RunInput; labels: Labels }[],
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { count } = await tx.batch.updateMany({
      where: { id: batchId, plannedRuns: from, status: "running" },
      data: { plannedRuns: from + runs.length },
    });
    if (count === 0) return;
    const data = runs.map(({ input, labels }, index) => {
      const position = from + index;
      return { id: formatRunId(batchId, position), batchId, position, input: { ...input }, labels };
    });
    await tx.run.createMany({ data });
  });
}

export async function listQueuedRunIds(db: Db, batchId: string, take: number): Promise<string[]> {
  const runs = await db.run.findMany({
    where: { batchId, status: "queued" },
    select: { id: true },
    orderBy: { position: "asc" },
    take,
  });
  return runs.map(({ id }) => id);
}

/** Claims those of these runs that are still queued, in the order of the plan, unless the batch has stopped. */
export function claimRuns(db: Db, workerId: number, batchId: string, ids: string[]): Promise<ClaimedRun[]> {
  return db.$queryRaw`
    WITH claimed AS (
      UPDATE "Run" SET status = 'running', claim = claim + 1, "workerId" = ${workerId}
      WHERE id IN (SELECT id FROM "Run" WHERE id = ANY(${ids}::text[]) AND status = 'queued' FOR NO KEY UPDATE SKIP LOCKED)
        AND EXISTS (SELECT FROM "Batch" WHERE id = ${batchId} AND status = 'running')
      RETURNING id, "batchId", input, claim, "wasRetried", position)
    SELECT id, "batchId", input, claim, "wasRetried" FROM claimed ORDER BY position`;
}

/** The batch is locked before its run, as a cancel does, so that the two never deadlock. */
function heldBy({ id, batchId, claim }: ClaimedRun): Prisma.Sql {
  return Prisma.sql`id = ${id} AND claim = ${claim} AND status = 'running'
    AND "batchId" = (SELECT id FROM "Batch" WHERE id = ${batchId} FOR NO KEY UPDATE)`;
}

export interface CompletedRun extends RunScores {
  result: unknown;
  outcome: string;
  calls: number;
  hadRetries: boolean;
}

/** Gives the last score of each series to the run that `source` yields. */
function insertScores({ rows }: RunScores, source: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO "Score" ("runId", "batchId", position, series, excluded, "values")
    SELECT id, "batchId", position, score.*
    FROM ${source}, json_to_recordset(${JSON.stringify(rows.filter(({ final }) => final))}::json)
      AS score(series text, excluded text, "values" jsonb)`;
}

/** The result and its scores in one statement, so that a result never lacks its scores. */
export async function completeRun(prepared: Prepared, run: ClaimedRun, done: CompletedRun): Promise<void> {
  const { text, values } = Prisma.sql`
    WITH finished AS (
      UPDATE "Run" SET status = 'done', outcome = ${done.outcome}, result = ${JSON.stringify(done.result)}::json,
        digest = ${JSON.stringify(done.digest)}::json, "finishedAt" = now(), "wasRetried" = "wasRetried" OR ${done.hadRetries}
      WHERE ${heldBy(run)} RETURNING id, "batchId", position, "wasRetried"),
    counted AS (
      UPDATE "Batch" SET "doneRuns" = "doneRuns" + 1, "retriedRuns" = "retriedRuns" + "wasRetried"::int, "callsOfDone" = "callsOfDone" + ${done.calls}
      FROM finished WHERE "Batch".id = finished."batchId")
    ${insertScores(done, Prisma.sql`finished`)}`;
  await prepared("complete", text, values);
}

/** Replaces the scores of finished runs. The batch's revision rises with them, so that no view of the old ones is shown. */
export function replaceScores(db: Db, batchId: string, scores: Map<string, RunScores>): Promise<void> {
  return db.$transaction(async (tx) => {
    await tx.batch.update({ where: { id: batchId }, data: { scoreRevision: { increment: 1 } }, select: { id: true } });
    await tx.score.deleteMany({ where: { runId: { in: [...scores.keys()] } } });
    for (const [id, scored] of scores)
      await tx.$executeRaw`
        WITH scored AS (UPDATE "Run" SET digest = ${JSON.stringify(scored.digest)}::json WHERE id = ${id} RETURNING id, "batchId", position)
        ${insertScores(scored, Prisma.sql`scored`)}`;
  });
}

/** False if the run is no longer this worker's. */
export async function failRun(db: Db, run: ClaimedRun, error: string): Promise<boolean> {
  const changed = await db.$executeRaw`
    WITH failed AS (UPDATE "Run" SET status = 'failed', error = ${error}, "finishedAt" = now() WHERE ${heldBy(run)} RETURNING "batchId")
    UPDATE "Batch" SET "failedRuns" = "failedRuns" + 1 FROM failed WHERE id = failed."batchId"`;
  return changed > 0;
}

export async function hasRunningRuns(db: Db, batchId: string): Promise<boolean> {
  return (await db.run.findFirst({ where: { batchId, status: "running" }, select: { id: true } })) !== null;
}

export async function releaseRun(db: Db, { id, claim }: ClaimedRun): Promise<void> {
  await db.run.updateMany({ where: { id, claim, status: "running" }, data: { status: "queued" } });
}

export function findRun(db: Db, id: string): Promise<Run | null> {
  return db.run.findUnique({ where: { id } }) as Promise<Run | null>;
}

/** A batch's runs in order, a few at a time. */
export async function* readRuns(db: Db, batchId: string, take: number): AsyncGenerator<Run[]> {
  for (let from = 0; ; from += take) {
    const runs = await db.run.findMany({
      where: { batchId, position: { gte: from, lt: from + take } },
      orderBy: { position: "asc" },
    });
    if (runs.length === 0) return;
    yield runs as unknown as Run[];
  }
}

/** The commonest reasons for which a batch's runs failed. */
export async function listFailures(db: Db, batchId: string): Promise<{ error: string; count: number }[]> {
  const groups = await db.run.groupBy({
    by: ["error"],
    where: { batchId, status: "failed" },
    _count: true,
    orderBy: { _count: { id: "desc" } },
    take: 3,
  });
  return groups.map(({ error, _count }) => ({ error: error ?? "", count: _count }));
}

/** The finished runs of this batch that read the run `sourceId` of another. */
export async function listReadingRuns(db: Db, batchId: string, sourceId: string): Promise<Run[]> {
  const labels = { path: ["source"], equals: sourceId };
  return (await db.run.findMany({ where: { batchId, status: "done", labels } })) as unknown as Run[];
}
