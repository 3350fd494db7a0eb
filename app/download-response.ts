import { ERROR_CODES, type ErrorStatus } from "@/lib/api/errors";
import type { InputFault } from "@/lib/base/input-error";

/** `fileName` must be made of ids, never of a user's text. */
export function fileResponse(fileName: string, type: string, body: BodyInit): Response {
  return new Response(body, {
    headers: {
      "content-type": type,
      "content-disposition": `attachment; filename="${fileName}"`,
      "x-content-type-options": "nosniff",
    },
  });
}

/** A response that streams a file as it is generated. */
export function downloadResponse(fileName: string, type: string, file: AsyncIterable<string | Uint8Array>): Response {
  const pieces = file[Symbol.asyncIterator]();
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const piece = await pieces.next();
        if (piece.done) controller.close();
        else controller.enqueue(typeof piece.value === "string" ? encoder.encode(piece.value) : piece.value);
      },
      async cancel() {
        await pieces.return?.();
      },
    },
    // Nothing is generated until the body is read, so a HEAD request costs nothing.
    { highWaterMark: 0 },
  );
  return fileResponse(fileName, type, body);
}

export function errorResponse(status: ErrorStatus, message: string, faults: InputFault[] = []): Response {
  const headers = status === 401 ? { "www-authenticate": "Bearer" } : undefined;
  return Response.json({ error: { code: ERROR_CODES[status], message, faults } }, { status, headers });
}
