import { studyOf, type Engine } from "@/lib/engine/engine";
import { findBatch, type Batch } from "@/lib/store/batches";
import { findRun, type Run } from "@/lib/store/runs";
import type { Story } from "@/lib/study-kit/study-kind";
import { replaySoFar } from "./run-so-far";

export interface RunStory {
  run: Run;
  batch: Batch;
  snapshot: unknown;
  /** Both are null until the run has something to show. */
  record: unknown;
  story: Story | null;
}

/** Null unless there is such a run, of this kind. */
export async function loadRunStory(engine: Engine, kind: string, id: string): Promise<RunStory | null> {
  const { db } = engine.database;
  const run = await findRun(db, id);
  const batch = run && (await findBatch(db, run.batchId));
  if (!run || batch?.kind !== kind) return null;
  const study = studyOf(engine, kind);
  const snapshot = await engine.snapshotOf(batch.id);
  const record =
    run.status === "done" ? run.result : await replaySoFar(db, run, (tools) => study.run(snapshot, run.input, tools));
  const story =
    record === null ? null : study.story?.(snapshot, { ...run, productVersion: batch.productVersion }, record);
  return { run, batch, snapshot, record, story: story ?? null };
}
