import type { NoteTools } from "@/components/notes/note-tools";
import type { Db } from "@/lib/store/database";
import { countTags } from "@/lib/store/notes";
import { addNoteAction, deleteNoteAction, editNoteAction } from "./actions";

export async function loadNoteTools(db: Db): Promise<NoteTools> {
  const tagsInUse = (await countTags(db)).map(({ name }) => name);
  return { tagsInUse, add: addNoteAction, edit: editNoteAction, remove: deleteNoteAction };
}
