import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { exportBatch, type ExportFormat } from "@/lib/exports/export-batch";
import { budgetSchema, type Prices } from "@/lib/models/prices";
import { launchBatch } from "@/lib/runs/launch-batch";
import type { ProviderLimit } from "@/lib/runs/limits/choose-grants";
import { progressOf, type Progress } from "@/lib/runs/progress";
import { resumeBatch, stopBatch } from "@/lib/runs/steer-batch";
import type { Runtime } from "@/lib/runtime";
import { backupOf } from "@/lib/store/backup/write-backup";
import { findBatch, listBatches, type Batch } from "@/lib/store/batches";
import { loadPrices } from "@/lib/store/prices";
import { loadProviderLimits } from "@/lib/store/provider-limits";
import { listFailures } from "@/lib/store/runs";
import { editLimit, editPrice } from "@/lib/views/edit-money";
import { triageResults } from "./triage-results";

export interface BatchReport extends Pick<Batch, "id" | "name" | "status" | "pauseReason" | "warnings"> {
  progress: Progress;
  failures: { error: string; count: number }[];
}

type Pieces = AsyncIterable<string | Uint8Array>;

/** All that commands ask of the stored data, in plain values, so that a dashboard can do it for them. A batch is an id or "latest". */
export interface Control {
  launch(study: unknown): Promise<string>;
  resume(batch: string, budget: unknown): Promise<string>;
  stop(batch: string, how: "pause" | "cancel"): Promise<void>;
  report(batch: string): Promise<BatchReport>;
  /** In words and tables. */
  results(batch: string): Promise<string>;
  prices(edit: unknown): Promise<Prices>;
  limits(edit: unknown): Promise<Record<string, ProviderLimit>>;
  export(batch: string, format: ExportFormat): Promise<Pieces>;
  backup(): Promise<Pieces>;
}

/** `onChange` wakes a worker in this process. An `edit` or `budget` of null changes nothing. */
export function localControl(runtime: Runtime, onChange: () => void = () => undefined): Control {
  const { database, models, productVersion } = runtime;
  const { db } = database;

  async function batchNamed(name: string): Promise<Batch> {
    const named = name === "latest" ? null : await findBatch(db, name);
    if (named) return named;
    const [latest] = await listBatches(db, { take: 1 });
    if (!latest)
      throw InputError.at("", "This database has no batches yet. Run a study first, or check EQUIPOISE_DATA.");
    if (name === "latest") return latest;
    throw InputError.at("", `No batch has the id "${name}". The latest is ${latest.id}, which "latest" also names.`);
  }

  return {
    launch: (study) => launchBatch(runtime, study).finally(onChange),
    async resume(name, budget) {
      const batch = await batchNamed(name);
      await resumeBatch(runtime, batch, parseInput(budgetSchema.nullable(), budget) ?? undefined).finally(onChange);
      return batch.id;
    },
    stop: async (name, how) => stopBatch(runtime, await batchNamed(name), how, "the command line").finally(onChange),
    async report(asked) {
      const batch = await batchNamed(asked);
      const { id, name, status, pauseReason, warnings, failedRuns } = batch;
      return {
        id,
        name,
        status,
        pauseReason,
        warnings,
        progress: await progressOf(db, batch),
        failures: failedRuns > 0 && status !== "running" ? await listFailures(db, id) : [],
      };
    },
    results: async (name) => triageResults(runtime, await batchNamed(name)),
    async prices(edit) {
      if (edit) await editPrice(db, edit);
      return loadPrices(db);
    },
    async limits(edit) {
      if (edit)
        await editLimit(
          db,
          models.statuses().map(({ name }) => name),
          edit,
        );
      return Object.fromEntries(await loadProviderLimits(db));
    },
    export: async (name, format) => exportBatch(runtime, await batchNamed(name), format),
    backup: () => Promise.resolve(backupOf(database, productVersion)),
  };
}
