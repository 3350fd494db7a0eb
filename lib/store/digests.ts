import type { Db } from "./database";
import type { StoredView } from "./generated/client";

// These functions return a list as JSON text, which the analysis thread parses.

export async function listDoneRunIds(db: Db, batchId: string): Promise<string> {
  const [row] = await db.$queryRaw<
    { ids: string | null }[]
  >`SELECT json_agg(id)::text AS ids FROM "Run" WHERE "batchId" = ${batchId} AND status = 'done'`;
  return row?.ids ?? "[]";
}

export async function listFailedInputs(db: Db, batchId: string): Promise<string> {
  const [row] = await db.$queryRaw<
    { inputs: string | null }[]
  >`SELECT json_agg(input)::text AS inputs FROM "Run" WHERE "batchId" = ${batchId} AND status = 'failed'`;
  return row?.inputs ?? "[]";
}

export async function readDigests(db: Db, ids: string[]): Promise<string> {
  const [row] = await db.$queryRaw<{ runs: string | null }[]>`
    SELECT json_agg(run)::text AS runs FROM (SELECT id, position, input, outcome, digest FROM "Run" WHERE id = ANY(${ids}::text[])) run`;
  return row?.runs ?? "[]";
}

export function findStoredView(db: Db, question: string): Promise<StoredView | null> {
  return db.storedView.findUnique({ where: { question } });
}

/** Stores nothing if one of the view's batches has been deleted meanwhile. */
export async function storeView(db: Db, { question, batchIds, version, answer }: StoredView): Promise<void> {
  await db.$executeRaw`
    WITH kept AS (SELECT id FROM "Batch" WHERE id = ANY(${batchIds}::text[]) FOR KEY SHARE)
    INSERT INTO "StoredView" (question, "batchIds", version, answer)
    SELECT ${question}, ${batchIds}::text[], ${version}, ${answer} WHERE ${batchIds}::text[] <@ ARRAY(SELECT id FROM kept)
    ON CONFLICT (question) DO UPDATE SET version = excluded.version, answer = excluded.answer`;
}
