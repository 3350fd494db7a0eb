import type { NextRequest } from "next/server";
import { batchOf, type BatchRequest } from "@/app/batches/[id]/load-batch";
import { downloadResponse, errorResponse } from "@/app/download-response";
import { listOf } from "@/lib/base/wording";
import { EXPORT_TYPES, exportBatch, type ExportFormat } from "@/lib/exports/export-batch";
import { getDashboard } from "@/lib/runtime";

export async function GET(request: NextRequest, context: BatchRequest): Promise<Response> {
  const format = (request.nextUrl.searchParams.get("format") ?? "") as ExportFormat;
  if (!Object.hasOwn(EXPORT_TYPES, format))
    return errorResponse(400, `format: Use ${listOf(Object.keys(EXPORT_TYPES), "or")}.`);
  const batch = await batchOf(context);
  const pieces = exportBatch(await getDashboard(), batch, format, { forSpreadsheet: true });
  return downloadResponse(
    `equipoise-${batch.id}${format === "costs" ? "-costs.csv" : `.${format}`}`,
    EXPORT_TYPES[format],
    pieces,
  );
}
