import type { NextRequest } from "next/server";
import { downloadResponse, errorResponse } from "@/app/download-response";
import { originOf } from "@/app/notes/origin";
import { readQuery } from "@/app/request-params";
import { exportNotes, NOTE_EXPORT_TYPES } from "@/lib/exports/export-notes";
import { getDashboard } from "@/lib/runtime";

export async function GET(request: NextRequest): Promise<Response> {
  const { format, tag, batch } = await readQuery(Promise.resolve(Object.fromEntries(request.nextUrl.searchParams)));
  if (format !== "csv" && format !== "md") return errorResponse(400, "format: Use csv or md.");
  const pieces = exportNotes((await getDashboard()).db, { tag, batch }, format, originOf(request));
  return downloadResponse(`equipoise-notes.${format}`, NOTE_EXPORT_TYPES[format], pieces);
}
