import { setImmediate as nextTurn } from "node:timers/promises";
import { groupBy } from "@/lib/base/collections";
import { BYTE_ORDER_MARK, csvLines } from "@/lib/base/csv";
import { toSpending } from "@/lib/engine/charge";
import { getStudy, type Engine } from "@/lib/engine/engine";
import { readSteps, type RecordedStep } from "@/lib/engine/journalled-request";
import { computeBill } from "@/lib/models/prices";
import type { Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { readCharges, type Retry } from "@/lib/store/journal-entries";
import { formatRunId, readRuns, type Run } from "@/lib/store/runs";
import type { ShownRun } from "@/lib/study-kit/presentation";
import type { Study } from "@/lib/study-kit/study";
import { showRun } from "@/lib/transcripts/load-run";

export const JSONL_FORMAT_VERSION = 1;
const RUNS_AT_ONCE = 50;

/** A batch as its files show it. A package edits what it shows, to leave things out. */
export interface ExportSource {
  db: Db;
  study: Study;
  batch: Batch;
  snapshot: unknown;
  editRun(run: Run): Run;
  editStep(step: RecordedStep): RecordedStep;
  editFault(fault: Retry): Retry;
}

export async function loadExportSource(engine: Engine, batch: Batch): Promise<ExportSource> {
  const keep = <Value>(value: Value): Value => value;
  return {
    ...{ db: engine.database.db, study: getStudy(engine, batch.kind), batch },
    snapshot: await engine.getSnapshot(batch.id),
    ...{ editRun: keep, editStep: keep, editFault: keep },
  };
}

/** The batch's runs in order, a few at a time. Pages are served between the chunks. */
export async function* readExportedRuns({ db, batch, editRun }: ExportSource, take: number): AsyncGenerator<Run[]> {
  for await (const runs of readRuns(db, batch.id, take)) {
    yield runs.map(editRun);
    await nextTurn();
  }
}

export function listScoreColumns({ study, snapshot }: ExportSource): Record<string, string> {
  return {
    ...study.presentation.columns(snapshot),
    warnings: "The batch's warnings, such as a setting that a model refused",
  };
}

/** The scores of every finished run. */
export async function* writeScoresCsv(
  source: ExportSource,
  { forSpreadsheet }: { forSpreadsheet: boolean },
): AsyncGenerator<string> {
  const { study, snapshot, batch } = source;
  const columns = Object.keys(study.presentation.columns(snapshot));
  yield (forSpreadsheet ? BYTE_ORDER_MARK : "") + csvLines([Object.keys(listScoreColumns(source))]);
  for await (const runs of readExportedRuns(source, RUNS_AT_ONCE)) {
    const rows = runs
      .filter(({ status }) => status === "done")
      .flatMap((run) => study.presentation.rows(snapshot, showRun(run, batch)));
    yield csvLines(rows.map((row) => [...columns.map((column) => row[column] ?? null), batch.warnings.join(" ")]));
  }
}

/** The keys of a run's JSON line that follow from its result. */
export function describeResult(
  { presentation, scorer }: Study,
  snapshot: unknown,
  run: ShownRun,
): { setting: object; transcript: unknown; scores: object[] } {
  const { setting, transcript = run.result } = presentation.jsonLine(snapshot, run);
  return { setting, transcript, scores: (run.result !== null && scorer?.listScores?.(snapshot, run)) || [] };
}

/** One self-contained line for each run, finished or not: its setting, transcript, scores, prompts and replies. */
export async function* writeJsonLines(
  source: ExportSource,
  { onRun }: { onRun?: (run: Run, journal: RecordedStep[]) => void } = {},
): AsyncGenerator<string> {
  const { db, study, snapshot, batch } = source;
  const { id, name, kind, kindVersion, productVersion, author, createdAt, prices, warnings } = batch;
  for await (const runs of readExportedRuns(source, 20)) {
    const ids = runs.map((run) => run.id);
    const steps = groupBy((await readSteps(db, ids, prices)).map(source.editStep), ({ runId }) => runId);
    for (const run of runs) {
      const journal = steps.get(run.id) ?? [];
      onRun?.(run, journal);
      const line = {
        formatVersion: JSONL_FORMAT_VERSION,
        batch: { id, name, kind, kindVersion, productVersion, author, createdAt, prices, warnings },
        run: run.id,
        status: run.status,
        outcome: run.outcome,
        error: run.error,
        retried: run.wasRetried,
        labels: run.labels,
        ...describeResult(study, snapshot, showRun(run, batch)),
        journal: journal.map(({ runId: _runId, ...step }) => step),
      };
      yield `${JSON.stringify(line)}\n`;
    }
  }
}

export const COST_COLUMNS = {
  batch: "The batch's id",
  run: "The run's id",
  step: "The try's name in the journal",
  at: "When the try ended, in UTC",
  model: "The provider and the model",
  inputTokens: "Tokens of the prompt, cached ones included; empty if the provider gave no count",
  cacheReadTokens: "Those read from the provider's cache",
  cacheWriteTokens: "Those written to it",
  outputTokens: "Tokens of the reply",
  answered: "False for a try that gave no result",
  durationMs: "How long it took, in milliseconds",
  retries: "The number of faults recorded with it",
  costUsd: "Its cost in US dollars; empty if the price or the tokens are unknown",
  estimatedUsd: "What a budget counted for a try that may be charged but has no count",
  fault: "Why it failed",
};

/** One row for each try of a call, including failed tries, so that sums over the rows are correct. */
export async function* writeCostsCsv(
  { db, batch, editFault }: ExportSource,
  { forSpreadsheet }: { forSpreadsheet: boolean },
): AsyncGenerator<string> {
  const columns = Object.keys(COST_COLUMNS) as (keyof typeof COST_COLUMNS)[];
  yield (forSpreadsheet ? BYTE_ORDER_MARK : "") + csvLines([columns]);
  for (let from = 0; from < batch.plannedRuns; from += RUNS_AT_ONCE) {
    const ids = Array.from({ length: RUNS_AT_ONCE }, (_, index) => formatRunId(batch.id, from + index));
    const calls = groupBy(
      (await readCharges(db, ids)).filter(({ model }) => model !== null),
      ({ runId }) => runId,
    );
    const rows = ids
      .flatMap((id) => calls.get(id) ?? [])
      .map((call) => {
        const { usd, estimatedUsd } = computeBill(toSpending(call), batch.prices);
        return {
          ...{ ...call, batch: batch.id, run: call.runId, at: call.createdAt.toISOString() },
          ...{ retries: call.retries.length, costUsd: usd, estimatedUsd: estimatedUsd || null },
          fault: call.retries.map(editFault).at(-1)?.fault ?? null,
        };
      });
    yield csvLines(rows.map((row) => columns.map((column) => row[column])));
  }
}
