import type { NextRequest } from "next/server";
import { authoriseRoute } from "@/app/_access/route-guards";
import { errorResponse } from "@/app/download-response";
import { readSegment, type PageProps } from "@/app/request-params";
import { storableText } from "@/lib/base/storable";
import { readStep } from "@/lib/engine/journalled-request";
import { findBatch } from "@/lib/store/batches";
import { findRun } from "@/lib/store/runs";

/** One model call of a run: its exact prompt and its raw reply. */
export function GET(request: NextRequest, { params }: Pick<PageProps<"id">, "params">): Promise<Response> {
  return authoriseRoute(request, "reader", async ({ db }) => {
    const step = storableText(request.nextUrl.searchParams.get("step") ?? "");
    const run = await findRun(db, readSegment((await params).id));
    const batch = run && (await findBatch(db, run.batchId));
    const call = batch && (await readStep(db, run.id, batch.prices, step));
    return call ? Response.json(call) : errorResponse(404, "This run has no such step.");
  });
}
