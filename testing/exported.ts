import { text } from "node:stream/consumers";
import { exportBatch, type ExportFormat } from "@/lib/batches/export/export-batch";
import type { Runtime } from "@/lib/runtime";
import type { Batch } from "@/lib/store/batches";

export function exported(runtime: Runtime, batch: Batch, format: ExportFormat): Promise<string> {
  return text(exportBatch(runtime, batch, format));
}
