import type { Engine } from "@/lib/engine/engine";
import type { Batch } from "@/lib/store/batches";
import { listDoneRunIds, readDigests } from "@/lib/store/digests";
import { batchResults, type BatchResults, type FinishedDebate } from "@/lib/studies/triage/analysis/batch-results";
import { getTriageSnapshot } from "@/lib/studies/triage/queries/triage-comparison";

/** What the analysis's thread reads, for a test that looks inside. */
export async function loadBatchResults(engine: Engine, batch: Batch): Promise<BatchResults> {
  const { db } = engine.database;
  const ids = JSON.parse(await listDoneRunIds(db, batch.id)) as string[];
  return batchResults({
    facts: batch,
    snapshot: await getTriageSnapshot(engine, batch.id),
    finished: JSON.parse(await readDigests(db, ids)) as FinishedDebate[],
    failed: [],
  });
}
