import { getStudy, type Engine } from "@/lib/engine/engine";
import { journalledTools, JournalMismatch, NotYetAnswered } from "@/lib/engine/run-tools";
import { findBatch, type Batch } from "@/lib/store/batches";
import { readJournal } from "@/lib/store/journal-entries";
import { findRun, type Run } from "@/lib/store/runs";
import type { ShownRun } from "@/lib/study-kit/presentation";
import type { Transcript } from "@/lib/study-kit/transcript";

export interface LoadedRun {
  run: Run;
  batch: Batch;
  snapshot: unknown;
  /** Its result is null until it has something to show. */
  shown: ShownRun;
}

export function showRun({ id, batchId, input, result, digest }: Run, { productVersion, warnings }: Batch): ShownRun {
  return { id, batchId, input, result, digest, productVersion, warnings };
}

/** An unfinished run has no result yet, but replaying its journal gives all that was paid for. Null if nothing was. */
async function replaySoFar(engine: Engine, kind: string, snapshot: unknown, run: Run): Promise<unknown> {
  const journal = await readJournal(engine.database.db, [run.id]);
  if (journal.length === 0) return null;
  const tools = journalledTools(run, journal);
  try {
    await getStudy(engine, kind).protocol.run(snapshot, run.input, tools);
  } catch (error) {
    const isEndOfJournal = error instanceof NotYetAnswered || error instanceof JournalMismatch;
    // A failed run's own error is shown beside what it had reached.
    if (!isEndOfJournal && run.status !== "failed") throw error;
  }
  return tools.soFar();
}

/** Null unless there is such a run, of this kind. */
export async function loadRun(engine: Engine, kind: string, id: string): Promise<LoadedRun | null> {
  const { db } = engine.database;
  const run = await findRun(db, id);
  const batch = run && (await findBatch(db, run.batchId));
  if (!run || batch?.kind !== kind) return null;
  const snapshot = await engine.getSnapshot(batch.id);
  const result = run.status === "done" ? run.result : await replaySoFar(engine, kind, snapshot, run);
  return { run, batch, snapshot, shown: showRun({ ...run, result }, batch) };
}

/** Null until the run has something to show. */
export function buildTranscript(engine: Engine, { batch, snapshot, shown }: LoadedRun): Transcript | null {
  return shown.result === null ? null : getStudy(engine, batch.kind).presentation.transcript(snapshot, shown);
}
