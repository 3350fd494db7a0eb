import type { NextRequest } from "next/server";
import { authoriseRoute } from "@/app/_access/route-guards";
import type { BatchRequest } from "@/app/batches/[id]/load-batch";
import { downloadResponse, errorResponse } from "@/app/download-response";
import { readSegment } from "@/app/request-params";
import { parseInput } from "@/lib/base/parse-input";
import { EXPORT_TYPES, exportBatch, exportFileName, exportQuerySchema } from "@/lib/batches/export/export-batch";
import { findBatch } from "@/lib/store/batches";

export function GET(request: NextRequest, context: BatchRequest): Promise<Response> {
  return authoriseRoute(request, "reader", async (dashboard) => {
    const { format, ...options } = parseInput(exportQuerySchema, Object.fromEntries(request.nextUrl.searchParams));
    const batch = await findBatch(dashboard.db, readSegment((await context.params).id));
    if (!batch) return errorResponse(404, "There is no such batch.");
    const pieces = exportBatch(dashboard, batch, format, { ...options, forSpreadsheet: true });
    return downloadResponse(exportFileName(batch.id, format), EXPORT_TYPES[format], pieces);
  });
}
