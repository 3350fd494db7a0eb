import type { Db } from "@/lib/store/database";
import { listNotes } from "@/lib/store/notes";
import type { DebateView } from "@/lib/views/triage-debate";
import { documentHtml, documentMarkdown } from "./document";
import { transcriptDocument } from "./transcript-document";

export const TRANSCRIPT_TYPES = { html: "text/html; charset=utf-8", md: "text/markdown; charset=utf-8" } as const;

export async function* exportTranscript(
  db: Db,
  debate: DebateView,
  { format, withNotes, origin }: { format: keyof typeof TRANSCRIPT_TYPES; withNotes: boolean; origin: string },
): AsyncGenerator<string> {
  const notes = withNotes ? await listNotes(db, { runId: debate.id }) : [];
  yield { html: documentHtml, md: documentMarkdown }[format](transcriptDocument(debate, notes, origin));
}
