import type { NextRequest } from "next/server";
import { originOf, respond } from "@/app/_access/route";
import { downloadResponse, errorResponse } from "@/app/download-response";
import { readSegment, type PageProps } from "@/app/request-params";
import { exportTranscript, TRANSCRIPT_TYPES } from "@/lib/exports/export-transcript";
import { loadDebate } from "@/lib/views/triage-debate";

export function GET(request: NextRequest, { params }: Pick<PageProps<"id">, "params">): Promise<Response> {
  return respond(request, "reader", async (dashboard) => {
    const { searchParams } = request.nextUrl;
    const format = searchParams.get("format");
    if (format !== "html" && format !== "md") return errorResponse(400, "format: Use html or md.");
    const debate = await loadDebate(dashboard, readSegment((await params).id));
    if (!debate) return errorResponse(404, "There is no such debate.");
    const withNotes = searchParams.get("notes") === "yes";
    const pieces = exportTranscript(dashboard.db, debate, { format, withNotes, origin: originOf(request) });
    return downloadResponse(`equipoise-${debate.id}.${format}`, TRANSCRIPT_TYPES[format], pieces);
  });
}
