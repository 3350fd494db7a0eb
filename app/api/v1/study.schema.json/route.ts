import { studyFileSchema } from "@/lib/api/study-schema";

export const dynamic = "force-dynamic";

/** Needs no sign-in, since a text editor that fetches the schema sends no token. */
export function GET(): Response {
  return Response.json(studyFileSchema());
}
