import type { Prepared } from "@/lib/store/connections";
import type { Database } from "@/lib/store/database";
import { listAbandonedCalls, releaseUnheldWork } from "@/lib/store/jobs";
import { prefixFailedTries, writeJournalEntries } from "@/lib/store/journal-entries";
import type { OpenCall } from "@/lib/store/open-calls";
import { chargeForTry } from "./charge";

/** Bills the calls that a process left in flight when it died. Doing so twice changes nothing. */
export async function billAbandonedCalls(prepared: Prepared, calls: OpenCall[]): Promise<void> {
  const entries = calls.map(({ id, runId, batchId, step, model, estimatedInput, estimatedOutput }) => ({
    ...chargeForTry(
      { model, estimatedInput, estimatedOutput },
      "unknown",
      "Equipoise stopped while a call was in flight.",
    ),
    ...{
      runId,
      batchId,
      step: prefixFailedTries(step) + id,
      closes: id,
      request: null,
      requestHash: null,
      reply: "null",
    },
  }));
  if (entries.length > 0) await writeJournalEntries(prepared, entries, []);
}

/** Requeues the runs whose jobs are no longer active, and bills their open calls. */
export async function recoverAbandonedWork({ db, prepared }: Database): Promise<void> {
  await releaseUnheldWork(db);
  await billAbandonedCalls(prepared, await listAbandonedCalls(db));
}
