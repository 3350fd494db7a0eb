import type { NextRequest } from "next/server";
import { authoriseRoute, readOrigin } from "@/app/_access/route-guards";
import { downloadResponse, errorResponse } from "@/app/download-response";
import { readQuery } from "@/app/request-params";
import { exportNotes, NOTE_EXPORT_TYPES } from "@/lib/transcripts/export/export-notes";

export function GET(request: NextRequest): Promise<Response> {
  return authoriseRoute(request, "reader", async ({ db }) => {
    const { format, tag, batch } = await readQuery(Promise.resolve(Object.fromEntries(request.nextUrl.searchParams)));
    if (format !== "csv" && format !== "md") return errorResponse(400, "format: Use csv or md.");
    const pieces = exportNotes(db, { tag, batch }, format, readOrigin(request));
    return downloadResponse(`equipoise-notes.${format}`, NOTE_EXPORT_TYPES[format], pieces);
  });
}
