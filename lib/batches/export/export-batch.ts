import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import type { PackageOptions } from "@/lib/batches/package/package-source";
import { writePackage } from "@/lib/batches/package/write-package";
import type { Runtime } from "@/lib/runtime";
import type { Batch } from "@/lib/store/batches";
import { loadExportSource, writeCostsCsv, writeJsonLines, writeScoresCsv } from "./batch-data";
import { writeReport } from "./load-report";

export const EXPORT_TYPES = {
  csv: "text/csv; charset=utf-8",
  costs: "text/csv; charset=utf-8",
  jsonl: "application/jsonl; charset=utf-8",
  html: "text/html; charset=utf-8",
  zip: "application/zip",
} as const;

export type ExportFormat = keyof typeof EXPORT_TYPES;

export function exportFileName(batchId: string, format: ExportFormat): string {
  return `equipoise-${batchId}${format === "costs" ? "-costs.csv" : `.${format}`}`;
}

const flag = (meaning: string): z.ZodType<boolean, "yes" | undefined> =>
  z
    .literal("yes")
    .optional()
    .describe(meaning)
    .transform((given) => given === "yes");

/** The query string of a download. */
export const exportQuerySchema = z.strictObject({
  format: z.enum(Object.keys(EXPORT_TYPES) as ExportFormat[]).default("csv"),
  anonymous: flag("For zip: leave out authors, notes and the messages of servers"),
  withPassages: flag("For zip: include the passages of your own texts"),
});

/** Streams the file in chunks, so that a batch's runs are never all in memory. */
export function exportBatch(
  runtime: Runtime,
  batch: Batch,
  format: ExportFormat,
  { forSpreadsheet = false, ...options }: PackageOptions & { forSpreadsheet?: boolean } = {},
): AsyncGenerator<string | Uint8Array> {
  if (format === "zip") return writePackage(runtime, batch, options);
  if (options.anonymous === true || options.withPassages === true)
    throw InputError.at("format", 'Only a package can be anonymous, or leave passages out. Use "zip".');
  if (format === "html") return writeReport(runtime, batch);
  return (async function* (): AsyncGenerator<string> {
    const source = await loadExportSource(runtime, batch);
    if (format === "jsonl") yield* writeJsonLines(source);
    else yield* (format === "csv" ? writeScoresCsv : writeCostsCsv)(source, { forSpreadsheet });
  })();
}
