import { openApiDocument } from "@/lib/api/openapi";
import manifest from "@/package.json";

export const dynamic = "force-dynamic";

/** Needs no sign-in: the document is the same for every dashboard. */
export function GET(): Response {
  return Response.json(openApiDocument(manifest.version));
}
