// A list with no filter is its batches' runs, so its pages follow from the batches' sizes, or from the scores' index.
// Null means that the runs themselves must be read.
import type { Db } from "./database";
import type { PlaceInList, RunQuery } from "./run-lists";
import { runIdOf } from "./runs";
import { Prisma } from "./generated/client";

export interface PageOfIds {
  ids: string[];
  found: number;
}

type Sort = NonNullable<RunQuery["sort"]>;

interface Span {
  id: string;
  start: number;
  size: number;
}

function isWholeBatches({ labels, outcome, search, tag, starred, exceptId }: RunQuery): boolean {
  return Object.keys(labels).length === 0 && ![outcome, search, tag, starred, exceptId].some(Boolean);
}

async function spansOf(db: Db, { kind, batchId }: RunQuery): Promise<{ spans: Span[]; total: number }> {
  const batches = await db.batch.findMany({
    where: { kind, id: batchId || undefined },
    select: { id: true, plannedRuns: true },
    orderBy: { position: "desc" },
  });
  let total = 0;
  const spans = batches.map(({ id, plannedRuns: size }) => ({ id, size, start: (total += size) - size }));
  return { spans, total };
}

function idAt(spans: Span[], index: number): string | null {
  const span = spans.find(({ start, size }) => index >= start && index < start + size);
  return span ? runIdOf(span.id, index - span.start) : null;
}

/** The ids of the runs that have the score, in order. The others come after them. */
function selectScored({ series }: RunQuery, { measure, descending }: Sort, spans: Span[]): Prisma.Sql {
  const batches = Prisma.sql`${spans.map(({ id }) => id)}::text[]`;
  return Prisma.sql`
    SELECT "runId" FROM (
      SELECT "runId", ("values" ->> ${measure}::text)::float8 AS score, array_position(${batches}, "batchId") AS batch, position
      FROM "Score" WHERE series = ${series} AND "batchId" = ANY(${batches}) AND excluded IS NULL OFFSET 0
    ) scored WHERE score IS NOT NULL ORDER BY score ${Prisma.raw(descending ? "DESC" : "ASC")}, batch, position`;
}

export async function pageOfWholeBatches(
  db: Db,
  query: RunQuery,
  skip: number,
  take: number,
): Promise<PageOfIds | null> {
  if (!isWholeBatches(query)) return null;
  const { spans, total } = await spansOf(db, query);
  const length = Math.min(take, total - skip);
  if (!query.sort)
    return { ids: Array.from({ length }, (_, offset) => idAt(spans, skip + offset) ?? ""), found: total };
  const rows = await db.$queryRaw<
    { runId: string }[]
  >`${selectScored(query, query.sort, spans)} LIMIT ${take} OFFSET ${skip}`;
  return rows.length < length ? null : { ids: rows.map(({ runId }) => runId), found: total };
}

export async function placeInWholeBatches(db: Db, query: RunQuery, runId: string): Promise<PlaceInList | null> {
  if (!isWholeBatches(query)) return null;
  const { spans, total } = await spansOf(db, query);
  if (query.sort) {
    const [row] = await db.$queryRaw<Pick<PlaceInList, "previous" | "next" | "place">[]>`
      SELECT ids[place - 1] AS previous, ids[place + 1] AS next, place
      FROM (SELECT ARRAY(${selectScored(query, query.sort, spans)}) AS ids OFFSET 0) listed, array_position(ids, ${runId}::text) AS place`;
    return row?.next ? { ...row, total, isCapped: false } : null;
  }
  const run = await db.run.findUnique({ where: { id: runId }, select: { batchId: true, position: true } });
  const span = spans.find(({ id }) => id === run?.batchId);
  if (!run || !span) return null;
  const index = span.start + run.position;
  return { previous: idAt(spans, index - 1), next: idAt(spans, index + 1), place: index + 1, total, isCapped: false };
}
