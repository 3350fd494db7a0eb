import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "@/lib/base/input-error";
import { pluralise } from "@/lib/base/wording";
import type { ExportFormat } from "@/lib/batches/export/export-batch";
import { checkStudy } from "@/lib/batches/launch-batch";
import type { PackageOptions } from "@/lib/batches/package/package-source";
import { connectModels } from "@/lib/runtime";
import { STUDIES } from "@/lib/studies/registry";
import { withBatchControl, withControl, type RemoteOptions } from "./control/with-control";
import { describeBatch, finishBatch, summariseBatch } from "./finish-batch";
import type { JsonOption } from "./json-flag";
import { inFile } from "./read-file";
import { readStudyFile } from "./studies/read-study-file";

export async function run(file: string, options: RemoteOptions & { json?: boolean }): Promise<void> {
  const study = await readStudyFile(file);
  return withBatchControl(
    "run",
    options,
    async (control, runtime) => {
      const { id, sharing } = await inFile(file, () => control.launch(study));
      if (sharing) console.error(sharing);
      return finishBatch(control, runtime, id, options);
    },
    // Validate before opening the database, so that a mistake in the file is reported at once and creates nothing.
    (settings) => inFile(file, () => checkStudy({ models: connectModels(settings), studies: STUDIES }, study)),
  );
}

export interface ResumeOptions extends RemoteOptions {
  json?: boolean;
  budgetUsd?: number;
  budgetTokens?: number;
  /** False for --no-budget. */
  budget: boolean;
}

export function resume(
  name: string,
  { budgetUsd: usd, budgetTokens: tokens, budget: hasBudget, ...options }: ResumeOptions,
): Promise<void> {
  const isGiven = (usd ?? tokens) !== undefined;
  if (isGiven && !hasBudget) throw InputError.at("--no-budget", "Give this or a budget, not both.");
  const budget = isGiven || !hasBudget ? { usd, tokens } : null;
  return withBatchControl("resume", options, async (control, runtime) =>
    finishBatch(control, runtime, await control.resume(name, budget), options),
  );
}

export function stop(
  name: string,
  how: "pause" | "cancel",
  { json, ...options }: RemoteOptions & { json?: boolean },
): Promise<void> {
  return withBatchControl(how, options, async (control) => {
    const { id } = await control.report(name);
    await control.stop(id, how);
    const report = await control.report(id);
    console.log(json ? JSON.stringify(summariseBatch(report)) : describeBatch(report));
  });
}

export function deleteCommand(name: string, { yes, ...options }: RemoteOptions & { yes?: boolean }): Promise<void> {
  return withBatchControl("delete", options, async (control) => {
    // Resolve the id first: a lost request is retried, and "latest" would then name another batch.
    const { id } = await control.report(name);
    const { text } = await control.delete(id, { dryRun: !yes });
    if (!yes) throw InputError.at("", `${text}\nNothing was deleted. To go ahead: equipoise delete ${id} --yes`);
    console.log(`Batch ${id} is deleted.`);
  });
}

export interface FindingsOptions extends RemoteOptions, JsonOption {
  scale?: string;
}

export function findings(name: string, { scale, json, ...options }: FindingsOptions): Promise<void> {
  return withBatchControl("findings", options, async (control) => {
    const found = await control.findings(name, scale);
    console.log(json ? JSON.stringify(found) : found.text);
  });
}

export function rescore(name: string): Promise<void> {
  return withControl("rescore", async (control) => {
    const { id, progress } = await control.report(name);
    const changed = await control.rescore(id);
    console.log(
      `Scored ${pluralise(progress.done, "run")} of batch ${id} again. The scores of ${changed || "none"} changed.`,
    );
  });
}

export interface ExportOptions extends RemoteOptions, PackageOptions {
  format: ExportFormat;
}

export function exportCommand(
  name: string,
  { format, anonymous, withPassages, ...options }: ExportOptions,
): Promise<void> {
  if (format === "zip" && process.stdout.isTTY)
    throw InputError.at("--format", "A zip file cannot be shown. Send it to a file, with > batch.zip.");
  return withBatchControl("export", options, async (control) => {
    const { id, status } = await control.report(name);
    if (status !== "done") console.error(`Batch ${id} is ${status}, so some of its runs have no result.`);
    try {
      await pipeline(await control.export(id, format, { anonymous, withPassages }), process.stdout, { end: false });
    } catch (error) {
      // EPIPE is not a failure: a reader such as `head` has closed the pipe after reading enough.
      if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
    }
  });
}

export function importCommand(file: string, { json, ...options }: RemoteOptions & JsonOption): Promise<void> {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile())
    throw InputError.at(file, "There is no such file. Give a package, as a zip file.");
  return withBatchControl("import", options, async (control) => {
    const batch = await inFile(file, () => control.import(path.resolve(file)));
    console.log(json ? JSON.stringify({ batch }) : `Imported as batch ${batch}.`);
  });
}
