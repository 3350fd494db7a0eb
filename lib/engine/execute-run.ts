import { setImmediate as nextTurn } from "node:timers/promises";
import { getErrorMessage } from "@/lib/base/input-error";
import { storable, storableText } from "@/lib/base/storable";
import { isProviderFault } from "@/lib/models/provider-fault";
import { findBatch } from "@/lib/store/batches";
import { readJournal } from "@/lib/store/journal-entries";
import { completeRun, failRun, releaseRun, type ClaimedRun } from "@/lib/store/runs";
import { scoreRun, type Study } from "@/lib/study-kit/study";
import type { BatchCaller } from "./batch-caller";
import type { DatabaseRetry } from "./database-retry";
import type { Engine } from "./engine";
import type { JournalWriter } from "./journal-writer";
import { journalledTools, JournalMismatch } from "./run-tools";
import type { SearchIndexer } from "./search-indexer";
import { UNUSABLE, type WasteGuard } from "./waste-guard";

const TOO_LONG = "too long";

export interface RunParts {
  engine: Engine;
  caller: BatchCaller;
  guard: WasteGuard;
  writer: JournalWriter;
  databaseRetry: DatabaseRetry;
  indexer: SearchIndexer;
  study: Study;
  snapshot: unknown;
}

/** Takes a run to its result, to its failure, or back to the queue. It rejects only if none of these can be stored. */
export async function executeRun(
  run: ClaimedRun,
  { engine, caller, guard, writer, databaseRetry, indexer, study, snapshot }: RunParts,
): Promise<void> {
  const { db } = engine.database;
  const journal = run.claim > 1 ? await databaseRetry.run(() => readJournal(db, [run.id])) : [];
  const tools = journalledTools(run, journal, {
    db,
    writer,
    caller,
    guard,
    databaseRetry,
    vectors: engine.vectors,
    claim: run.claim,
  });

  async function pauseUnlessOver(reason: string | null, waiver?: string): Promise<void> {
    const batch = reason && (await databaseRetry.run(() => findBatch(db, run.batchId)));
    if (batch && batch.doneRuns + batch.failedRuns < batch.runCount) caller.pause(reason, waiver);
  }

  try {
    // Yield to the event loop: a run that calls no model has no I/O, and would block pages.
    await nextTurn();
    study.scorer?.prepare?.(snapshot, run.input);
    const result = storable(await study.protocol.run(snapshot, run.input, tools));
    const scores = await scoreRun(study, snapshot, run.input, result);
    const done = { result, outcome: study.protocol.outcome(result), ...scores, ...tools.tally() };
    await databaseRetry.run(() => completeRun(engine.database.prepared, run, done));
    indexer.add(caller.batch, [run.id]);
    await pauseUnlessOver(guard.countFinishedRun(tools.turns), UNUSABLE);
  } catch (error) {
    await tools.settled();
    if (error instanceof JournalMismatch || (isProviderFault(error) && error.remedy === "pause"))
      caller.pause(error.message);
    if (isProviderFault(error) && error.details.isTooLong && study.protocol.pausesForContext)
      caller.pause(`${error.message} Then resume: a run that still has no room fails, and the others go on.`, TOO_LONG);
    await caller.pausing;
    if (caller.stopped.aborted) return databaseRetry.run(() => releaseRun(db, run));
    const reason = storableText(getErrorMessage(error));
    if (!(await databaseRetry.run(() => failRun(db, run, reason)))) return;
    engine.log.info({ batch: run.batchId, run: run.id, reason }, "Run failed");
    // A run that has failed before is not counted, or it would pause the batch again after every resume.
    if (!run.wasRetried) await pauseUnlessOver(guard.countFailedRun(reason));
  }
}
