import { getStudy, type Engine } from "@/lib/engine/engine";
import { journalledTools, JournalMismatch, NotYetAnswered } from "@/lib/engine/run-tools";
import { findBatch, listBatches, type Batch } from "@/lib/store/batches";
import { readJournal } from "@/lib/store/journal-entries";
import { findRun, listReadingRuns, type Run } from "@/lib/store/runs";
import type { ShownRun } from "@/lib/study-kit/presentation";
import type { Transcript, TurnLabel } from "@/lib/study-kit/transcript";

export interface LoadedRun {
  run: Run;
  batch: Batch;
  snapshot: unknown;
  /** `shown.result` is null until the run has something to show. */
  shown: ShownRun;
}

export function showRun(
  { id, batchId, input, result, digest }: Pick<Run, "id" | "batchId" | "input" | "result" | "digest">,
  { productVersion, warnings, annotations }: Pick<Batch, "productVersion" | "warnings" | "annotations">,
): ShownRun {
  return { id, batchId, input, result, digest, productVersion, warnings, annotations };
}

/** Replays an unfinished run's journal to get its partial result. Null if the journal is empty. */
async function replaySoFar(engine: Engine, kind: string, snapshot: unknown, run: Run): Promise<unknown> {
  const journal = await readJournal(engine.database.db, [run.id]);
  if (journal.length === 0) return null;
  const tools = journalledTools(run, journal);
  try {
    await getStudy(engine, kind).protocol.run(snapshot, run.input, tools);
  } catch (error) {
    const isEndOfJournal = error instanceof NotYetAnswered || error instanceof JournalMismatch;
    // A failed run's stored error is shown beside its partial result, so the replay's error is ignored.
    if (!isEndOfJournal && run.status !== "failed") throw error;
  }
  return tools.soFar();
}

/** Null if there is no such run of this kind. */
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

/** What the batches that read this run's batch say of its turns. An archived one says nothing. */
export async function loadTurnLabels(engine: Engine, run: Pick<Run, "id" | "batchId">): Promise<TurnLabel[]> {
  const { db } = engine.database;
  const labels: TurnLabel[] = [];
  for (const batch of await listBatches(db, {}, { sourceId: run.batchId, isArchived: false }))
    for (const reading of await listReadingRuns(db, batch.id, run.id)) {
      const { presentation } = getStudy(engine, batch.kind);
      labels.push(...(presentation.labelSource?.(await engine.getSnapshot(batch.id), showRun(reading, batch)) ?? []));
    }
  return labels;
}
