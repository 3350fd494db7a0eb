import type { NextRequest } from "next/server";
import { authoriseRoute, readOrigin } from "@/app/_access/route-guards";
import { errorResponse, fileResponse } from "@/app/download-response";
import { readSegment, type PageProps } from "@/app/request-params";
import { findStudyListedAt } from "@/lib/studies/registry";
import { exportTranscript, TRANSCRIPT_TYPES } from "@/lib/transcripts/export/export-transcript";

export function GET(request: NextRequest, { params }: Pick<PageProps<"runs" | "id">, "params">): Promise<Response> {
  return authoriseRoute(request, "reader", async (dashboard) => {
    const { searchParams } = request.nextUrl;
    const format = searchParams.get("format");
    if (format !== "html" && format !== "md") return errorResponse(400, "format: Use html or md.");
    const { runs, id: segment } = await params;
    const run = { kind: findStudyListedAt(runs)?.names.kind ?? "", id: readSegment(segment) };
    const withNotes = searchParams.get("notes") === "yes";
    const text = await exportTranscript(dashboard, run, { format, withNotes, origin: readOrigin(request) });
    if (text === null) return errorResponse(404, "There is no such run.");
    return fileResponse(`equipoise-${run.id}.${format}`, TRANSCRIPT_TYPES[format], text);
  });
}
