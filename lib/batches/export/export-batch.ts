import type { Runtime } from "@/lib/runtime";
import type { Batch } from "@/lib/store/batches";
import { writeCostsCsv, writeJsonLines, writeScoresCsv } from "./batch-data";
import { writeBundle, writeReport } from "./report-bundle";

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

/** Streams the file in chunks, so that a batch's runs are never all in memory. */
export function exportBatch(
  runtime: Runtime,
  batch: Batch,
  format: ExportFormat,
  { forSpreadsheet = false } = {},
): AsyncGenerator<string | Uint8Array> {
  return { csv: writeScoresCsv, costs: writeCostsCsv, jsonl: writeJsonLines, html: writeReport, zip: writeBundle }[
    format
  ](runtime, batch, {
    forSpreadsheet,
  });
}
