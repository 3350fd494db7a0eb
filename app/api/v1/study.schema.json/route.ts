import { studyFileSchema } from "@/lib/api/study-schema";

export const dynamic = "force-dynamic";

/** Open to anyone, since an editor sends no token. */
export function GET(): Response {
  return Response.json(studyFileSchema());
}
