import { appointAdmin } from "@/lib/access/invitations";
import { SOLE_USER, type Viewer } from "@/lib/access/roles";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import type { ProviderLimit } from "@/lib/engine/limits/choose-permits";
import { loadProgress, type Progress } from "@/lib/engine/progress";
import { budgetSchema, type Prices } from "@/lib/models/prices";
import type { SuggestedPrice } from "@/lib/models/suggest-price";
import type { Dashboard, Runtime } from "@/lib/runtime";
import { streamBackup } from "@/lib/store/backup/write-backup";
import { countBatches, findBatch, listBatches, type Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { loadPrices } from "@/lib/store/prices";
import { loadProviderLimits } from "@/lib/store/provider-limits";
import { listFailures } from "@/lib/store/runs";
import { deleteForGood, planBatchDeletion, type Deletion } from "./deletion";
import { editLimit, editPrice } from "./edit-money";
import { exportBatch, type ExportFormat } from "./export/export-batch";
import { loadFindings, type Findings } from "./findings";
import { describeBatchSharing, launchBatch } from "./launch-batch";
import { importPackage } from "./package/import-package";
import type { PackageOptions } from "./package/package-source";
import { rescoreBatch } from "./rescore-batch";
import { resumeBatch, stopBatch } from "./steer-batch";

export interface BatchReport extends Pick<
  Batch,
  | "id"
  | "name"
  | "description"
  | "tags"
  | "parentId"
  | "kind"
  | "status"
  | "author"
  | "budget"
  | "pauseReason"
  | "warnings"
> {
  createdAt: string;
  archived: boolean;
  imported: boolean;
  progress: Progress;
  failures: { error: string; count: number }[];
}

export async function loadBatchReport(db: Db, batch: Batch): Promise<BatchReport> {
  const { id, name, kind, status, author, budget, createdAt, pauseReason, warnings, failedRuns } = batch;
  return {
    ...{ id, name, kind, status, author, budget, pauseReason, warnings },
    ...{
      description: batch.description,
      tags: batch.tags,
      archived: batch.archivedAt !== null,
      imported: batch.importedAt !== null,
      parentId: batch.parentId,
    },
    createdAt: createdAt.toISOString(),
    progress: await loadProgress(db, batch),
    failures: failedRuns > 0 && status !== "running" ? await listFailures(db, id) : [],
  };
}

export type DeletionReport = Omit<Deletion, "fingerprint">;

export type Pieces = AsyncIterable<string | Uint8Array>;

/**
 * The batch operations of commands and scripts. Arguments and results are plain values, so that a dashboard can run the
 * operations on their behalf. `batch` is an id or "latest".
 */
export interface BatchControl {
  /** `sharing` says which facts about patients go to which host. */
  launch(study: unknown, key?: string): Promise<{ id: string; sharing: string | null }>;
  resume(batch: string, budget: unknown): Promise<string>;
  stop(batch: string, how: "pause" | "cancel"): Promise<void>;
  /** Reports what is deleted. A dry run deletes nothing. */
  delete(batch: string, options: { dryRun: boolean }): Promise<DeletionReport>;
  report(batch: string): Promise<BatchReport>;
  findings(batch: string, scale?: string): Promise<Findings>;
  export(batch: string, format: ExportFormat, options?: PackageOptions): Promise<Pieces>;
  /** Adds the batch in a package, and gives its id. `file` is an absolute path. */
  import(file: string): Promise<string>;
}

/** Adds the operations that are open only to commands on the database's own machine. */
export interface Control extends BatchControl {
  /** Gives the number of runs whose scores changed. */
  rescore(batch: string): Promise<number>;
  prices(edit: unknown): Promise<Prices>;
  suggestPrice(model: string): Promise<SuggestedPrice | null>;
  limits(edit: unknown): Promise<Record<string, ProviderLimit>>;
  backup(): Promise<Pieces>;
  /** Returns true if the account is new. */
  appointAdmin(account: unknown): Promise<boolean>;
}

/** An `edit` or `budget` of null changes nothing. */
export function localControl(
  runtime: Runtime & Partial<Pick<Dashboard, "worker">>,
  { where = "the command line", viewer = SOLE_USER }: { where?: string; viewer?: Viewer } = {},
): Control {
  const onChange = (): void => runtime.worker?.wake();
  const { database, models, productVersion } = runtime;
  const { db } = database;
  const author = viewer.person;

  async function batchNamed(name: string): Promise<Batch> {
    const named = name === "latest" ? null : await findBatch(db, name);
    if (named) return named;
    // On a shared dashboard, "cancel latest" must never reach a colleague's batch.
    const [latest] = await listBatches(db, { take: 1 }, { authorId: author?.id ?? null });
    if (latest && name === "latest") return latest;
    const isShared = author !== null || (await countBatches(db)) > 0;
    const none = isShared
      ? "You have launched no batch yet. Give a batch's id."
      : "This database has no batches yet. Run a study first, or check EQUIPOISE_DATA.";
    const advice = latest ? `The latest is ${latest.id}, which "latest" also names.` : none;
    throw InputError.at("", name === "latest" ? none : `No batch has the id "${name}". ${advice}`, "missing");
  }

  return {
    async launch(study, key) {
      const id = await launchBatch(runtime, study, { key, author }).finally(onChange);
      return { id, sharing: await describeBatchSharing(runtime, await batchNamed(id)) };
    },
    async resume(name, budget) {
      const batch = await batchNamed(name);
      await resumeBatch(runtime, batch, parseInput(budgetSchema.nullable(), budget) ?? undefined).finally(onChange);
      return batch.id;
    },
    stop: async (name, how) => stopBatch(runtime, await batchNamed(name), how, where, author).finally(onChange),
    async delete(name, { dryRun }) {
      const deletion = await planBatchDeletion(runtime, viewer, await batchNamed(name));
      if (!dryRun) await deleteForGood(runtime, deletion);
      return deletion;
    },
    report: async (name) => loadBatchReport(db, await batchNamed(name)),
    findings: async (name, scale) => loadFindings(runtime, await batchNamed(name), scale),
    rescore: async (name) => rescoreBatch(runtime, await batchNamed(name)),
    async prices(edit) {
      if (edit) await editPrice(runtime, edit);
      return loadPrices(db);
    },
    suggestPrice: (model) => models.suggestPrice(model),
    async limits(edit) {
      if (edit) await editLimit(runtime, edit);
      return Object.fromEntries(await loadProviderLimits(db));
    },
    export: async (name, format, options) => exportBatch(runtime, await batchNamed(name), format, options),
    import: (file) => importPackage(runtime, file, author),
    backup: () => Promise.resolve(streamBackup(database, productVersion)),
    appointAdmin: (account) => appointAdmin(db, account),
  };
}
