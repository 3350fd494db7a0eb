import { setTimeout as sleep } from "node:timers/promises";
import { SingleBar } from "cli-progress";
import { formatCount, formatDuration, pluralise } from "@/lib/base/wording";
import type { BatchControl, BatchReport } from "@/lib/batches/local-control";
import type { Engine } from "@/lib/engine/engine";
import type { Progress } from "@/lib/engine/progress";
import { runToEnd, type Watcher } from "@/lib/engine/run-to-end";
import { describeBill, isCounted } from "@/lib/models/prices";
import { CommandFailed } from "./command-failed";
import { rawStderr } from "./escape-output";
import { interruption } from "./interruption";

const POLL_MS = 300;

/** Polls the progress of a batch that a dashboard is running. */
async function watch(
  control: BatchControl,
  batchId: string,
  { onProgress, signal, force }: Watcher,
): Promise<Pick<BatchReport, "status">> {
  for (; ; await sleep(POLL_MS)) {
    const report = await control.report(batchId);
    onProgress?.(report.progress);
    if (report.status !== "running" && (!report.progress.isSettling || force?.aborted)) return report;
    if (report.status === "running" && signal?.aborted) await control.stop(batchId, "pause");
  }
}

async function workWithProgressBar(control: BatchControl, engine: Engine | null, batchId: string): Promise<void> {
  const bar = new SingleBar({
    format: "{bar} {value}/{total} runs, {spent}{left}",
    stream: rawStderr,
    noTTYOutput: true,
    notTTYSchedule: 10_000,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 20,
  });
  const onProgress = ({ total, done, failed, bill, secondsLeft }: Progress): void => {
    const payload = {
      spent: describeBill(bill),
      left: secondsLeft ? `, about ${formatDuration(secondsLeft)} left` : "",
    };
    if (bar.isActive) bar.update(done + failed, payload);
    else bar.start(total, done + failed, payload);
  };
  const watcher = { onProgress, ...interruption() };
  const { status } = await (engine ? runToEnd(engine, batchId, watcher) : watch(control, batchId, watcher)).finally(
    () => bar.stop(),
  );
  // Pause the batch, so that no dashboard or worker spends money on work that the user stopped.
  if (status === "running") await control.stop(batchId, "pause");
}

export function summariseBatch({
  id,
  status,
  warnings,
  progress: { total, done, failed, retried, bill },
}: BatchReport): object {
  const tokens = isCounted(bill) ? { input: bill.input, output: bill.output } : null;
  return {
    batch: id,
    status,
    runs: { total, done, failed },
    calls: bill.calls,
    costUsd: bill.usd,
    leastCostUsd: bill.knownUsd,
    tokens,
    failedTries: bill.retries,
    retriedRuns: retried,
    warnings,
  };
}

export function describeBatch({
  name,
  status,
  progress: { total, done, failed, retried, bill, isSettling },
}: BatchReport): string {
  return `${name}: ${status}. ${formatCount(done)} of ${pluralise(total, "run")} done, ${formatCount(failed)} failed, ${formatCount(retried)} retried; ${describeBill(bill)}${isSettling ? ", and the calls still in flight" : ""}.`;
}

/** The common end of `run` and `resume`. Without an `engine`, a dashboard does the work. */
export async function finishBatch(
  control: BatchControl,
  engine: Engine | null,
  batchId: string,
  { json, server }: { json?: boolean; server?: string },
): Promise<void> {
  console.error(`Batch ${batchId}`);
  await workWithProgressBar(control, engine, batchId);
  const report = await control.report(batchId);
  const { status, pauseReason, warnings, failures, progress } = report;
  const there = server ? ` --server ${server}` : "";

  for (const warning of warnings) console.error(`Warning: ${warning}`);
  if (pauseReason) console.error(`Paused. ${pauseReason}`);
  for (const { error, count } of failures) console.error(`${pluralise(count, "run")} failed: ${error}`);
  if (status === "paused" || status === "failed") {
    const flags = pauseReason?.includes("the budget") ? " --budget-usd N (or --budget-tokens N, or --no-budget)" : "";
    console.error(`Every reply so far is kept. To carry on: equipoise resume ${batchId}${flags}${there}`);
  }

  console.log(json ? JSON.stringify(summariseBatch(report)) : describeBatch(report));
  if (!json && progress.done > 0) {
    console.log(`\n${(await control.findings(batchId)).text}`);
    console.log(`\nFor the whole report: equipoise export ${batchId} --format html${there} > report.html`);
  }
  if (status !== "done") throw new CommandFailed();
}
