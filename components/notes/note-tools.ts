import type { ActionResult } from "@/components/ui/action-result";
import type { NewNote, NoteEdit } from "@/lib/transcripts/note";

/** What a page passes to the components that write notes. */
export interface NoteTools {
  /** The commonest first. */
  tagsInUse: string[];
  add(note: NewNote): Promise<ActionResult<void>>;
  edit(edit: NoteEdit): Promise<ActionResult<void>>;
  remove(id: string): Promise<ActionResult<void>>;
}
