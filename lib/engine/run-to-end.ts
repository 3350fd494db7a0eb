import { setTimeout as sleep } from "node:timers/promises";
import { findBatch, type Batch } from "@/lib/store/batches";
import { isOutage } from "@/lib/store/outage";
import type { Engine } from "./engine";
import { loadProgress, type Progress } from "./progress";
import { Worker } from "./worker";

const POLL_MS = 400;

export interface Watcher {
  onProgress?(progress: Progress): void;
  /** Stops the work, and leaves the batch to be resumed. */
  signal?: AbortSignal;
  /** Drops the calls in flight, which a stop otherwise waits for. */
  force?: AbortSignal;
}

/** Works on this batch, and no other, until it ends or pauses. */
export async function runToEnd(
  engine: Engine,
  batchId: string,
  { onProgress, signal, force }: Watcher = {},
): Promise<Batch> {
  const { db } = engine.database;
  const worker = await Worker.start(engine, batchId);

  async function look(): Promise<{ batch: Batch; isOver: boolean }> {
    const batch = await findBatch(db, batchId);
    if (!batch) throw new RangeError(`Batch ${batchId} no longer exists.`);
    const progress = await loadProgress(db, batch);
    onProgress?.(progress);
    return { batch, isOver: batch.status !== "running" && !progress.isSettling };
  }

  try {
    while (!signal?.aborted) {
      // The worker waits out an outage, and says so.
      const seen = await look().catch((error: unknown) => (isOutage(error) ? null : Promise.reject(error as Error)));
      if (seen?.isOver && !worker.isBusy) break;
      await sleep(POLL_MS, undefined, { signal }).catch(() => undefined);
    }
  } finally {
    await worker.stop(force, { finishIndexing: !signal?.aborted });
  }
  return (await look()).batch;
}
