import { setImmediate as nextTurn } from "node:timers/promises";
import { indexEntryOf } from "@/lib/reading/index-entry";
import { studyOf, type Engine } from "@/lib/runs/engine";
import { listBatches, type Batch } from "@/lib/store/batches";
import { addRunText, countUnindexedRuns, listUnindexedRunIds } from "@/lib/store/run-texts";
import { findRun } from "@/lib/store/runs";

async function indexBatch(engine: Engine, batch: Batch): Promise<void> {
  const { db } = engine.database;
  for (const id of await listUnindexedRunIds(db, batch.id)) {
    const run = await findRun(db, id);
    if (!run) continue;
    const parts = studyOf(engine, batch.kind).transcript(await engine.snapshotOf(batch.id), run.input, run.result);
    await addRunText(db, id, indexEntryOf(parts));
    await nextTurn();
  }
}

/** Makes searchable the finished runs that are not, one at a time so that pages keep answering. It never rejects. */
export async function indexMissingRuns(engine: Engine): Promise<void> {
  const { db } = engine.database;
  try {
    if ((await countUnindexedRuns(db)) === 0) return;
    for (const batch of await listBatches(db)) await indexBatch(engine, batch).catch(engine.reportError);
  } catch (error) {
    engine.reportError(error);
  }
}
