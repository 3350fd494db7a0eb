import { distinct } from "@/lib/base/collections";
import type { Budget, Prices } from "@/lib/models/prices";
import type { NewCohort } from "@/lib/study-kit/protocol";
import { addCohorts } from "./cohorts";
import type { Db, Json } from "./database";
import type { Batch as BatchRow, BatchStatus, Prisma } from "./generated/client";

export type { BatchStatus };
export type Facets = Record<string, string[]>;

/** A batch's row without its spec, snapshot and facets, which can be large. */
export type Batch = Omit<BatchRow, "spec" | "snapshot" | "facets" | "amendments" | "annotations" | keyof Money> &
  Money &
  Record<"amendments" | "annotations", Record<string, unknown>>;

export interface Money {
  prices: Prices;
  budget: Budget;
}

const WITHOUT_COPIES = { spec: true, snapshot: true, facets: true } as const;

export interface NewBatch
  extends
    Pick<
      Batch,
      | "id"
      | "kind"
      | "kindVersion"
      | "scorerVersion"
      | "productVersion"
      | "name"
      | "launchKey"
      | "author"
      | "authorId"
      | "parentId"
      | "concurrency"
      | "expectedCalls"
      | "runCount"
      | keyof Money
    >,
    Partial<
      Pick<
        Batch,
        | "description"
        | "tags"
        | "createdAt"
        | "warnings"
        | "amendments"
        | "annotations"
        | "sourceId"
        | "importedAt"
        | "status"
        | "pauseReason"
      >
    > {
  spec: unknown;
  snapshot: unknown;
  facets: Facets;
}

/** Returns the new batch's id, or the id of the existing batch that has the same launch key. */
export function createBatch(db: Db, batch: NewBatch, cohorts: NewCohort[]): Promise<string> {
  return db.$transaction(async (tx) => {
    const data = [
      {
        ...batch,
        spec: batch.spec as Json,
        amendments: batch.amendments as Json | undefined,
        annotations: batch.annotations as Json | undefined,
        snapshot: {},
      },
    ];
    const { count } = await tx.batch.createMany({ data, skipDuplicates: batch.launchKey !== null });
    if (count === 0)
      return (await tx.batch.findFirstOrThrow({ where: { launchKey: batch.launchKey }, select: { id: true } })).id;
    // The snapshot is sent as text, since Prisma takes seconds to serialise a large object.
    await tx.$executeRaw`UPDATE "Batch" SET snapshot = ${JSON.stringify(batch.snapshot)}::json WHERE id = ${batch.id}`;
    await addCohorts(tx, cohorts, batch.authorId);
    return batch.id;
  });
}

export async function findLaunched(db: Db, launchKey: string): Promise<string | null> {
  return (await db.batch.findUnique({ where: { launchKey }, select: { id: true } }))?.id ?? null;
}

export function findBatch(db: Db, id: string): Promise<Batch | null> {
  return db.batch.findUnique({ where: { id }, omit: WITHOUT_COPIES }) as Promise<Batch | null>;
}

export interface BatchFilter extends Partial<Pick<Batch, "authorId" | "kind" | "status" | "parentId" | "sourceId">> {
  /** Each word must be in the name, the description or the id, or be a tag. */
  search?: string;
  tag?: string;
  isArchived?: boolean;
}

function toCondition({ search = "", tag, isArchived, ...columns }: BatchFilter): Prisma.BatchWhereInput {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return {
    ...columns,
    ...(tag !== undefined && { tags: { has: tag } }),
    ...(isArchived !== undefined && { archivedAt: isArchived ? { not: null } : null }),
    AND: words.map((word) => {
      const match = { contains: word.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } as const;
      return { OR: [{ name: match }, { description: match }, { id: match }, { tags: { has: word } }] };
    }),
  };
}

/** Lists batches, newest first. */
export function listBatches(
  db: Db,
  page: { skip?: number; take?: number } = {},
  filter: BatchFilter = {},
): Promise<Batch[]> {
  return db.batch.findMany({
    ...page,
    where: toCondition(filter),
    omit: WITHOUT_COPIES,
    orderBy: { position: "desc" },
  }) as Promise<Batch[]>;
}

export function countBatches(db: Db, filter: BatchFilter = {}): Promise<number> {
  return db.batch.count({ where: toCondition(filter) });
}

export async function listBatchTags(db: Db): Promise<string[]> {
  const rows = await db.$queryRaw<{ tag: string }[]>`SELECT DISTINCT unnest(tags) AS tag FROM "Batch" ORDER BY tag`;
  return rows.map(({ tag }) => tag);
}

export async function updateBatchDetails(
  db: Db,
  id: string,
  data: Partial<Pick<Batch, "name" | "description" | "tags" | "archivedAt">>,
): Promise<void> {
  await db.batch.updateMany({ where: { id }, data });
}

export async function amendBatch(db: Db, id: string, amendments: object): Promise<void> {
  await db.$executeRaw`UPDATE "Batch" SET amendments = amendments || ${JSON.stringify(amendments)}::text::jsonb WHERE id = ${id}`;
}

export function listRunningBatches(db: Db, onlyId?: string): Promise<Batch[]> {
  return db.batch.findMany({
    where: { status: "running", id: onlyId },
    omit: WITHOUT_COPIES,
    orderBy: { position: "asc" },
  }) as Promise<Batch[]>;
}

/** Returns the snapshot as JSON text. Prisma takes several times as long to read a large JSON column. */
export async function loadSnapshotText(db: Db, id: string): Promise<string> {
  const [row] = await db.$queryRaw<{ snapshot: string }[]>`SELECT snapshot::text FROM "Batch" WHERE id = ${id}`;
  if (!row) throw new RangeError(`Batch ${id} no longer exists.`);
  return row.snapshot;
}

export async function loadSnapshot(db: Db, id: string): Promise<unknown> {
  return JSON.parse(await loadSnapshotText(db, id));
}

export async function loadSpec(db: Db, id: string): Promise<unknown> {
  return (await db.batch.findUniqueOrThrow({ where: { id }, select: { spec: true } })).spec;
}

/** The batch's spec with its current name, budget and amendments, for running the study again. */
export async function loadLatestSpec(db: Db, id: string): Promise<unknown> {
  const select = { spec: true, name: true, budget: true, amendments: true };
  const { spec, name, budget, amendments } = await db.batch.findUniqueOrThrow({ where: { id }, select });
  const launchedAs = (spec as { name: string }).name;
  // A pilot's or a rerun's suffix is not handed on.
  const hasSuffix = name.startsWith(launchedAs) && /^( \(pilot\))?( \(\d+\))?$/.test(name.slice(launchedAs.length));
  return {
    ...(spec as object),
    ...(amendments as object),
    name: hasSuffix ? launchedAs : name,
    budget: Object.keys(budget as Budget).length > 0 ? budget : undefined,
  };
}

/** One label's values in each of these batches. */
export async function loadFacet(db: Db, label: string, ids: string[]): Promise<Map<string, string[]>> {
  const rows = await db.$queryRaw<{ id: string; found: string[] | null }[]>`
    SELECT id, facets -> ${label}::text AS found FROM "Batch" WHERE id = ANY(${ids}::text[]) ORDER BY position`;
  return new Map(rows.map(({ id, found }) => [id, found ?? []]));
}

export async function findSpecsWithResults(
  db: Db,
  { anyOf, allOf }: Record<"anyOf" | "allOf", Facets>,
): Promise<unknown[]> {
  const rows = await db.$queryRaw<{ spec: unknown }[]>`
    SELECT spec FROM "Batch"
    WHERE "doneRuns" > 0 AND facets @> ${JSON.stringify(allOf)}::text::jsonb AND EXISTS (
      SELECT FROM jsonb_each(${JSON.stringify(anyOf)}::text::jsonb), jsonb_array_elements_text(value) AS wanted
      WHERE (key, wanted) IN (SELECT key, jsonb_array_elements_text(value) FROM jsonb_each(facets)))`;
  return rows.map(({ spec }) => spec);
}

/** The first `most` values of each label, over all the batches of a kind, or over one. */
export async function loadFacets(db: Db, kind: string, batchId: string | undefined, most: number): Promise<Facets> {
  const rows = await db.$queryRaw<{ label: string; found: string[] }[]>`
    SELECT key AS label, jsonb_path_query_array(value, ${`$[0 to ${most - 1}]`}::text::jsonpath) AS found
    FROM "Batch", jsonb_each(facets) WHERE kind = ${kind} AND id = coalesce(${batchId || null}::text, id) ORDER BY position`;
  const facets: Facets = {};
  for (const { label, found } of rows) facets[label] = distinct([...(facets[label] ?? []), ...found]).slice(0, most);
  return facets;
}

/** `waiver` names the problem that the user accepts by resuming the batch. */
export async function pauseBatch(db: Db, id: string, reason: string, waiver: string | null = null): Promise<void> {
  await db.batch.updateMany({
    where: { id, status: "running" },
    data: { status: "paused", pauseReason: reason, pendingWaiver: waiver },
  });
}

export async function addWarning(db: Db, id: string, warning: string): Promise<void> {
  await db.$executeRaw`UPDATE "Batch" SET warnings = warnings || ${warning}::text WHERE id = ${id} AND ${warning}::text <> ALL(warnings)`;
}

export async function setScorerVersion(db: Db, id: string, scorerVersion: number): Promise<void> {
  await db.batch.updateMany({ where: { id }, data: { scorerVersion } });
}

export async function setBatchMoney(db: Db, id: string, money: Money): Promise<void> {
  await db.batch.updateMany({ where: { id }, data: money });
}

/** Resets the point from which the time left is estimated. A null id resets every running batch. */
export async function restartClock(db: Pick<Db, "$executeRaw">, id: string | null): Promise<void> {
  await db.$executeRaw`
    UPDATE "Batch" SET "startedAt" = now(), "doneAtStart" = "doneRuns",
      "callsAtStart" = (SELECT coalesce(sum(calls), 0) FROM "Spending" WHERE "batchId" = "Batch".id)
    WHERE status = 'running' AND id = coalesce(${id}::text, id)`;
}

/** Keeps the batch's finished runs and all its journal entries. */
export function cancelBatch(db: Db, id: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const { count } = await tx.batch.updateMany({
      where: { id, status: { in: ["running", "paused"] } },
      data: { status: "cancelled", pauseReason: null, finishedAt: new Date() },
    });
    if (count > 0)
      await tx.run.updateMany({
        where: { batchId: id, status: { in: ["queued", "running"] } },
        data: { status: "cancelled" },
      });
  });
}

/** Marks a paused or partly failed batch as running, and requeues its failed runs. */
export function reopenBatch(db: Db, id: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const { count } = await tx.batch.updateMany({
      where: { id, status: { in: ["running", "paused", "failed"] } },
      data: { status: "running", pauseReason: null, finishedAt: null, failedRuns: 0 },
    });
    if (count === 0) return;
    await tx.$executeRaw`
      UPDATE "Batch" SET waivers = waivers || "pendingWaiver", "pendingWaiver" = NULL WHERE id = ${id} AND "pendingWaiver" IS NOT NULL`;
    await tx.run.updateMany({
      where: { batchId: id, status: "failed" },
      data: { status: "queued", error: null, finishedAt: null, wasRetried: true },
    });
    await restartClock(tx, id);
  });
}

/** Ends the batch if every run has ended, and says whether it did. */
export async function finishBatchIfComplete(db: Db, id: string): Promise<boolean> {
  const changed = await db.$executeRaw`
    UPDATE "Batch" SET "finishedAt" = now(), status = CASE WHEN "failedRuns" > 0 THEN 'failed' ELSE 'done' END::"BatchStatus"
    WHERE id = ${id} AND status = 'running' AND "doneRuns" + "failedRuns" = "runCount"`;
  return changed > 0;
}

/** Holds the batch's row from the read to the write, so that two people's changes are both kept. */
export function changeAnnotations(db: Db, id: string, change: (stored: Batch["annotations"]) => object): Promise<void> {
  return db.$transaction(async (tx) => {
    const [row] = await tx.$queryRaw<
      Pick<Batch, "annotations">[]
    >`SELECT annotations FROM "Batch" WHERE id = ${id} FOR NO KEY UPDATE`;
    await tx.$executeRaw`UPDATE "Batch" SET annotations = ${JSON.stringify(change(row?.annotations ?? {}))}::text::jsonb WHERE id = ${id}`;
  });
}
