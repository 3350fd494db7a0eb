import type { Prepared } from "@/lib/store/connections";
import { failedTriesOf, writeJournalEntries } from "@/lib/store/journal-entries";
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
    ...{ runId, batchId, step: failedTriesOf(step) + id, closes: id, request: null, requestHash: null, reply: "null" },
  }));
  if (entries.length > 0) await writeJournalEntries(prepared, entries, []);
}
