import type { NextRequest } from "next/server";
import { authoriseRoute } from "@/app/_access/route-guards";
import { errorResponse } from "@/app/download-response";
import type { Figure } from "@/lib/figures/figure";
import { figurePdf, JOURNAL_WIDTHS, type JournalWidth } from "@/lib/figures/figure-pdf";

const LARGEST_FIGURE_BYTES = 2_000_000;

/** Renders the figure that a page posts as a PDF. Reads no stored data, and escapes all the figure's text. */
export function POST(request: NextRequest): Promise<Response> {
  return authoriseRoute(request, "reader", async () => {
    const width = request.nextUrl.searchParams.get("width") ?? "";
    if (!Object.hasOwn(JOURNAL_WIDTHS, width)) return errorResponse(400, 'width: Use "one-column" or "two-column".');
    if (request.headers.get("content-type") !== "application/json")
      return errorResponse(415, "Send the figure as application/json.");
    if (!(Number(request.headers.get("content-length") ?? NaN) <= LARGEST_FIGURE_BYTES))
      return errorResponse(413, "This figure is too large for a PDF. Export it as SVG.");
    try {
      const isCaptioned = request.nextUrl.searchParams.get("captioned") === "yes";
      const pdf = await figurePdf((await request.json()) as Figure, width as JournalWidth, { isCaptioned });
      return new Response(new Uint8Array(pdf), { headers: { "content-type": "application/pdf" } });
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof TypeError)
        return errorResponse(400, "This is not a figure from an Equipoise page.");
      throw error;
    }
  });
}
