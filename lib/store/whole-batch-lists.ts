// A list with no filter or sort is its batches' runs in order, so its pages follow from the batches' sizes alone.
import type { Db } from "./database";
import type { PlaceInList, RunQuery } from "./run-lists";
import { runIdOf } from "./runs";

export interface PageOfIds {
  ids: string[];
  found: number;
}

interface Span {
  id: string;
  start: number;
  size: number;
}

export function isWholeBatches({ labels, outcome, search, tag, starred, exceptId, sort }: RunQuery): boolean {
  return Object.keys(labels).length === 0 && ![outcome, search, tag, starred, exceptId, sort].some(Boolean);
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

export async function pageOfWholeBatches(db: Db, query: RunQuery, skip: number, take: number): Promise<PageOfIds> {
  const { spans, total } = await spansOf(db, query);
  return {
    ids: Array.from({ length: Math.min(take, total - skip) }, (_, offset) => idAt(spans, skip + offset) ?? ""),
    found: total,
  };
}

export async function placeInWholeBatches(db: Db, query: RunQuery, runId: string): Promise<PlaceInList | null> {
  const { spans, total } = await spansOf(db, query);
  const run = await db.run.findUnique({ where: { id: runId }, select: { batchId: true, position: true } });
  const span = spans.find(({ id }) => id === run?.batchId);
  if (!run || !span) return null;
  const index = span.start + run.position;
  return { previous: idAt(spans, index - 1), next: idAt(spans, index + 1), place: index + 1, total, isCapped: false };
}
