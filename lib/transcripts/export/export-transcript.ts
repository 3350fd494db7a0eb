import type { Engine } from "@/lib/engine/engine";
import { listNotes } from "@/lib/store/notes";
import { loadRunStory } from "@/lib/transcripts/run-story";
import { loadDebate } from "@/lib/studies/triage/queries/triage-debate";
import { documentHtml, documentMarkdown } from "./document";
import { storyDocument } from "./story-document";
import { transcriptDocument } from "@/lib/studies/triage/transcript/transcript-document";

export const TRANSCRIPT_TYPES = { html: "text/html; charset=utf-8", md: "text/markdown; charset=utf-8" } as const;

/** Null unless there is such a run, of this kind. */
export async function exportTranscript(
  engine: Engine,
  { kind, id }: { kind: string; id: string },
  { format, withNotes, origin }: { format: keyof typeof TRANSCRIPT_TYPES; withNotes: boolean; origin: string },
): Promise<string | null> {
  const notes = withNotes ? await listNotes(engine.database.db, { runId: id }) : [];
  const write = { html: documentHtml, md: documentMarkdown }[format];
  if (kind === "triage") {
    const debate = await loadDebate(engine, id);
    return debate && write(transcriptDocument(debate, notes, origin));
  }
  const found = await loadRunStory(engine, kind, id);
  return found && write(storyDocument(found, notes, origin));
}
