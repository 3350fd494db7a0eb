import { indexEntryOf } from "@/lib/reading/index-entry";
import type { Labels, RunInput, ScoreRow, TranscriptPart } from "@/lib/study/study-kind";
import type { Db } from "./database";
import { Prisma, type Run as RunRow, type RunStatus } from "./generated/client";
import { insertRunText } from "./run-texts";

export type { RunStatus };
export type Run = Omit<RunRow, "input" | "labels" | "result" | "digest"> & {
  input: RunInput;
  labels: Labels;
  result: unknown;
};
export type ClaimedRun = Pick<Run, "id" | "batchId" | "input" | "claim">;
export type RunCounts = Record<RunStatus, number>;

export const NO_RUNS: RunCounts = { queued: 0, running: 0, done: 0, failed: 0, cancelled: 0 };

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
      return { id: `${batchId}-${position + 1}`, batchId, position, input: { ...input }, labels };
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

/** Takes the runs that are waiting, and those of `abandonedIds` whose worker has gone silent. */
export function claimRuns(db: Db, ids: string[], abandonedIds: string[]): Promise<ClaimedRun[]> {
  return db.$queryRaw`
    UPDATE "Run" SET status = 'running', claim = claim + 1
    WHERE id = ANY(${ids}::text[]) AND (status = 'queued' OR (status = 'running' AND id = ANY(${abandonedIds}::text[])))
    RETURNING id, "batchId", input, claim`;
}

/** The result, its scores and its search entry in one statement, so that none is ever stored without the others. */
export async function completeRun(
  db: Db,
  { id, claim }: ClaimedRun,
  done: { result: unknown; outcome: string; digest: unknown; scores: ScoreRow[]; transcript: TranscriptPart[] },
): Promise<void> {
  await db.$executeRaw`
    WITH finished AS (
      UPDATE "Run" SET status = 'done', outcome = ${done.outcome}, result = ${JSON.stringify(done.result)}::text::jsonb,
        digest = ${JSON.stringify(done.digest)}::text::jsonb, "finishedAt" = now()
      WHERE id = ${id} AND claim = ${claim} AND status = 'running' RETURNING id),
    indexed AS (${insertRunText(indexEntryOf(done.transcript), Prisma.sql`finished`)})
    INSERT INTO "Score" ("runId", series, point, final, excluded, "values")
    SELECT finished.id, score.* FROM finished, jsonb_to_recordset(${JSON.stringify(done.scores)}::text::jsonb)
      AS score(series text, point int, final boolean, excluded text, "values" jsonb)`;
}

export async function failRun(db: Db, { id, claim }: ClaimedRun, error: string): Promise<void> {
  await db.run.updateMany({
    where: { id, claim, status: "running" },
    data: { status: "failed", error, finishedAt: new Date() },
  });
}

export async function releaseRun(db: Db, { id, claim }: ClaimedRun): Promise<void> {
  await db.run.updateMany({ where: { id, claim, status: "running" }, data: { status: "queued" } });
}

export function findRun(db: Db, id: string): Promise<Run | null> {
  return db.run.findUnique({ where: { id }, omit: { digest: true } }) as Promise<Run | null>;
}

/** A batch's runs in order, a few at a time. */
export async function* readRuns(db: Db, batchId: string, take: number): AsyncGenerator<Run[]> {
  for (let from = 0; ; from += take) {
    const runs = await db.run.findMany({
      where: { batchId, position: { gte: from, lt: from + take } },
      omit: { digest: true },
      orderBy: { position: "asc" },
    });
    if (runs.length === 0) return;
    yield runs as unknown as Run[];
  }
}

export async function countRuns(db: Db, batchIds: string[]): Promise<Map<string, RunCounts>> {
  const groups = await db.run.groupBy({
    by: ["batchId", "status"],
    where: { batchId: { in: batchIds } },
    _count: true,
  });
  const counts = new Map<string, RunCounts>();
  for (const { batchId, status, _count } of groups)
    counts.set(batchId, { ...(counts.get(batchId) ?? NO_RUNS), [status]: _count });
  return counts;
}

export function countRunsEndedSince(db: Db, batchId: string, since: Date): Promise<number> {
  return db.run.count({ where: { batchId, finishedAt: { gte: since } } });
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
