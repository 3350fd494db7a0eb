import { computeBill, type Bill } from "@/lib/models/prices";
import { countBatches, listBatches, loadFacet, type Batch, type BatchFilter } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { loadSpending } from "@/lib/store/spending";
import { tagKey } from "@/lib/transcripts/note";

export interface ListedBatch extends Batch {
  models: string[];
  bill: Bill;
}

export const BATCH_STATUSES = ["running", "paused", "done", "failed", "cancelled"] as const;

/** Reads the query of the list's page, or of the API's. */
export function toBatchFilter({ q, kind, status, tag, archived }: Record<string, string | undefined>): BatchFilter {
  return {
    search: q?.slice(0, 200),
    kind: kind || undefined,
    status: BATCH_STATUSES.find((known) => known === status),
    tag: tag ? tagKey(tag) : undefined,
    isArchived: archived === "any" ? undefined : archived === "yes",
  };
}

export async function loadBatchList(
  db: Db,
  page: { skip: number; take: number },
  filter: BatchFilter = { isArchived: false },
): Promise<{ batches: ListedBatch[]; total: number }> {
  const batches = await listBatches(db, page, filter);
  const ids = batches.map(({ id }) => id);
  const spent = await loadSpending(db, ids);
  const models = await loadFacet(db, "model", ids);
  return {
    batches: batches.map((batch) => ({
      ...batch,
      models: models.get(batch.id) ?? [],
      bill: computeBill(
        spent.filter(({ batchId }) => batchId === batch.id),
        batch.prices,
      ),
    })),
    total: await countBatches(db, filter),
  };
}
