import type { Db } from "./database";
import type { StoredView } from "./generated/client";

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
