import { sortedBy } from "@/lib/base/collections";
import { computeBill, type Bill } from "@/lib/models/prices";
import type { Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { listWaits } from "@/lib/store/open-calls";
import { hasRunningRuns } from "@/lib/store/runs";
import { loadSpending } from "@/lib/store/spending";

export interface Progress {
  total: number;
  done: number;
  failed: number;
  /** Finished runs that had failed before, or in which a call was sent again. */
  retried: number;
  calls: number;
  bill: Bill;
  /** It has stopped, but calls that were in flight are still to be added to the bill. */
  isSettling: boolean;
  /** Of the latest try that failed. */
  lastFault: { message: string; at: string } | null;
  /** The longest wait among the calls in flight, and the calls that have waited at least half as long. */
  longestWait: { seconds: number; calls: string[] } | null;
  /** Null until there is a pace to go by, and when the batch is not running. */
  secondsLeft: number | null;
}

export interface Pace {
  seconds: number;
  /** In those seconds. */
  recent: { runs: number; calls: number };
  expectedCalls: number;
  callsOfDone: number;
}

/** Goes by calls where there are any, since with a slow model many minutes pass before the first run ends. */
export function estimateSecondsLeft(
  { total, done, failed, calls }: Pick<Progress, "total" | "done" | "failed" | "calls">,
  { seconds, recent, expectedCalls, callsOfDone }: Pace,
): number | null {
  const left = total - done - failed;
  if (calls === 0) return recent.runs > 0 ? (left * seconds) / recent.runs : null;
  // Repairs and early agreement make the expected calls a guess, which the finished runs improve on.
  const callsInAll = done > 0 ? (callsOfDone / done) * (total - failed) : expectedCalls;
  return recent.calls > 0 ? (Math.max(callsInAll - calls, left) * seconds) / recent.calls : null;
}

/** From running totals, so it costs the same for a batch of any size. */
export async function loadProgress(db: Db, batch: Batch): Promise<Progress> {
  // Read before the bill, so that a bill is complete whenever the batch is no longer settling.
  const isHeld = batch.status === "paused" && (await hasRunningRuns(db, batch.id));
  const waits = batch.expectedCalls > 0 ? await listWaits(db, batch.id) : [];
  const isSettling = isHeld || (["paused", "cancelled"].includes(batch.status) && waits.length > 0);
  const spent = await loadSpending(db, [batch.id]);
  const bill = computeBill(spent, batch.prices);
  const [{ lastFault, lastFaultAt } = {}] = sortedBy(spent, (one) => -Number(one.lastFaultAt));
  const [longest] = waits;
  const counts = {
    total: batch.runCount,
    done: batch.doneRuns,
    failed: batch.failedRuns,
    retried: batch.retriedRuns,
    calls: bill.calls,
    bill,
    isSettling,
    lastFault: lastFault && lastFaultAt ? { message: lastFault, at: lastFaultAt.toISOString() } : null,
    longestWait: longest
      ? {
          seconds: longest.seconds,
          calls: waits.filter(({ seconds }) => seconds >= longest.seconds / 2).map(({ id }) => id),
        }
      : null,
  };
  if (batch.status !== "running") return { ...counts, secondsLeft: null };
  const recent = { runs: batch.doneRuns - batch.doneAtStart, calls: bill.calls - batch.callsAtStart };
  const seconds = (Date.now() - batch.startedAt.getTime()) / 1000;
  return { ...counts, secondsLeft: estimateSecondsLeft(counts, { ...batch, seconds, recent }) };
}
