import { isUtf8 } from "node:buffer";
import type { NextRequest } from "next/server";
import { authoriseRoute } from "@/app/_access/route-guards";
import { downloadResponse, errorResponse } from "@/app/download-response";
import { API_ROOT, type Download } from "@/lib/api/operation";
import { operationsAt } from "@/lib/api/operations";
import { InputError } from "@/lib/base/input-error";
import { parseJson } from "@/lib/base/parse-json";
import { storable, storableText } from "@/lib/base/storable";

const LARGEST_BODY_MEGABYTES = 50;

/** Null when the body is too large. The length that a request declares is not trusted. */
async function readBody(request: NextRequest): Promise<Uint8Array | null> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += piece.length) > LARGEST_BODY_MEGABYTES * 2 ** 20) return null;
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

async function handle(request: NextRequest, { params }: { params: Promise<{ path?: string[] }> }): Promise<Response> {
  const [version, ...segments] = (await params).path ?? [];
  const atPath = `/api/${version}` === API_ROOT ? operationsAt(segments) : [];
  const found = atPath.find(({ operation }) => operation.method === request.method.replace("HEAD", "GET"));
  if (atPath.length === 0) return errorResponse(404, `There is no such path. ${API_ROOT}/openapi.json lists them.`);
  if (!found) {
    const allowed = atPath.map(({ operation }) => operation.method).join(", ");
    const response = errorResponse(405, `This path takes only ${allowed}.`);
    response.headers.set("allow", allowed);
    return response;
  }
  const { operation, id } = found;
  return authoriseRoute(request, operation.role, async (visit) => {
    const bytes = operation.upload ? new Uint8Array() : await readBody(request);
    if (!bytes) return errorResponse(413, `A request holds at most ${LARGEST_BODY_MEGABYTES} MB.`);
    if (!isUtf8(bytes)) throw InputError.at("", "The request's body is not valid UTF-8. Send JSON encoded as UTF-8.");
    const url = new URL(request.url);
    const answer = await operation.run({
      visit,
      url,
      id: storableText(id),
      query: storable(Object.fromEntries(url.searchParams)),
      body: operation.upload
        ? (request.body ?? [])
        : bytes.length > 0
          ? parseJson(new TextDecoder().decode(bytes))
          : undefined,
      idempotencyKey: request.headers.get("idempotency-key") ?? undefined,
    });
    if (!Array.isArray(operation.answer)) return Response.json(answer, { status: operation.status });
    const { fileName, type, pieces } = answer as Download;
    return downloadResponse(fileName, type, pieces);
  });
}

export { handle as GET, handle as POST, handle as PUT, handle as PATCH, handle as DELETE, handle as OPTIONS };
