import { computeBill, type Bill } from "@/lib/models/prices";
import { countBatches, listBatches, loadFacet, type Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { loadSpending } from "@/lib/store/spending";

export interface ListedBatch extends Batch {
  models: string[];
  bill: Bill;
}

export async function loadBatchList(
  db: Db,
  page: { skip: number; take: number },
): Promise<{ batches: ListedBatch[]; total: number }> {
  const batches = await listBatches(db, page);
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
    total: await countBatches(db),
  };
}
