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

/** A download that is sent as it is made. */
export function downloadResponse(
  fileName: string,
  type: string,
  pieces: AsyncGenerator<string | Uint8Array>,
): Response {
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const piece = await pieces.next();
      if (piece.done) controller.close();
      else controller.enqueue(typeof piece.value === "string" ? encoder.encode(piece.value) : piece.value);
    },
    async cancel() {
      await pieces.return(undefined);
    },
  });
  return fileResponse(fileName, type, body);
}

export function errorResponse(status: number, message: string): Response {
  return Response.json({ error: { message } }, { status });
}
