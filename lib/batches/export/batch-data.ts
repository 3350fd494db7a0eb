import { setImmediate as nextTurn } from "node:timers/promises";
import { groupBy } from "@/lib/base/collections";
import { BYTE_ORDER_MARK, csvLines } from "@/lib/base/csv";
import { toSpending } from "@/lib/engine/charge";
import { getStudy, type Engine } from "@/lib/engine/engine";
import { readSteps } from "@/lib/engine/journalled-request";
import { computeBill } from "@/lib/models/prices";
import type { Batch } from "@/lib/store/batches";
import { readCharges } from "@/lib/store/journal-entries";
import { formatRunId, readRuns } from "@/lib/store/runs";
import { showRun } from "@/lib/transcripts/load-run";

export const JSONL_FORMAT_VERSION = 1;
const RUNS_AT_ONCE = 50;

/** The scores of every finished run. */
export async function* writeScoresCsv(
  engine: Engine,
  batch: Batch,
  { only, forSpreadsheet }: { only?: Set<string>; forSpreadsheet: boolean },
): AsyncGenerator<string> {
  const study = getStudy(engine, batch.kind);
  const snapshot = await engine.getSnapshot(batch.id);
  yield (forSpreadsheet ? BYTE_ORDER_MARK : "") + csvLines([[...study.presentation.columns, "warnings"]]);
  for await (const runs of readRuns(engine.database.db, batch.id, RUNS_AT_ONCE)) {
    const rows = runs
      .filter(({ id, status }) => status === "done" && (only?.has(id) ?? true))
      .flatMap((run) => study.presentation.rows(snapshot, showRun(run, batch)));
    yield csvLines(
      rows.map((row) => [...study.presentation.columns.map((column) => row[column] ?? null), batch.warnings.join(" ")]),
    );
    await nextTurn();
  }
}

/** One self-contained line for each run, finished or not: its setting, transcript, scores, prompts and replies. */
export async function* writeJsonLines(engine: Engine, batch: Batch): AsyncGenerator<string> {
  const { db } = engine.database;
  const study = getStudy(engine, batch.kind);
  const snapshot = await engine.getSnapshot(batch.id);
  const { id, name, kind, kindVersion, productVersion, author, createdAt, prices, warnings } = batch;
  for await (const runs of readRuns(db, batch.id, 20)) {
    const steps = groupBy(
      await readSteps(
        db,
        runs.map((run) => run.id),
        batch.prices,
      ),
      ({ runId }) => runId,
    );
    for (const run of runs) {
      const { setting, transcript = run.result } = study.presentation.jsonLine(snapshot, showRun(run, batch));
      const line = {
        formatVersion: JSONL_FORMAT_VERSION,
        batch: { id, name, kind, kindVersion, productVersion, author, createdAt, prices, warnings },
        run: run.id,
        status: run.status,
        outcome: run.outcome,
        error: run.error,
        retried: run.wasRetried,
        labels: run.labels,
        setting,
        transcript,
        scores: (run.status === "done" && study.scorer?.listScores?.(snapshot, run)) || [],
        journal: (steps.get(run.id) ?? []).map(({ runId: _runId, ...step }) => step),
      };
      yield `${JSON.stringify(line)}\n`;
    }
    await nextTurn();
  }
}

const COST_COLUMNS = [
  "model",
  "inputTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "outputTokens",
  "answered",
  "durationMs",
] as const;

/** One row for each try of a call, including failed tries, so that sums over the rows are correct. */
export async function* writeCostsCsv(
  { database: { db } }: Engine,
  batch: Batch,
  { forSpreadsheet }: { forSpreadsheet: boolean },
): AsyncGenerator<string> {
  yield (
    (forSpreadsheet ? BYTE_ORDER_MARK : "") +
    csvLines([["batch", "run", "step", "at", ...COST_COLUMNS, "retries", "costUsd", "estimatedUsd", "fault"]])
  );
  for (let from = 0; from < batch.plannedRuns; from += RUNS_AT_ONCE) {
    const ids = Array.from({ length: RUNS_AT_ONCE }, (_, index) => formatRunId(batch.id, from + index));
    const calls = groupBy(
      (await readCharges(db, ids)).filter(({ model }) => model !== null),
      ({ runId }) => runId,
    );
    yield csvLines(
      ids
        .flatMap((id) => calls.get(id) ?? [])
        .map((call) => ({ call, bill: computeBill(toSpending(call), batch.prices) }))
        .map(({ call, bill }) => [
          ...[batch.id, call.runId, call.step, call.createdAt.toISOString()],
          ...COST_COLUMNS.map((column) => call[column]),
          ...[call.retries.length, bill.usd, bill.estimatedUsd || null, call.retries.at(-1)?.fault ?? null],
        ]),
    );
  }
}
