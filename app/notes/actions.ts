"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { authoriseAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import { addNote, deleteNote, editNote } from "@/lib/store/notes";
import { setStar } from "@/lib/store/stars";
import { idSchema, newNoteSchema, noteEditSchema, type NewNote, type NoteEdit } from "@/lib/transcripts/note";

export async function addNoteAction(note: NewNote): Promise<ActionResult<void>> {
  return authoriseAction("reader", async ({ db, viewer }) => {
    await addNote(db, parseInput(newNoteSchema, note), viewer);
    refresh();
  });
}

export async function editNoteAction(edit: NoteEdit): Promise<ActionResult<void>> {
  return authoriseAction("reader", async ({ db, viewer }) => {
    await editNote(db, parseInput(noteEditSchema, edit), viewer);
    refresh();
  });
}

export async function deleteNoteAction(id: string): Promise<ActionResult<void>> {
  return authoriseAction("reader", async ({ db, viewer }) => {
    await deleteNote(db, parseInput(idSchema, id), viewer);
    refresh();
  });
}

export async function starAction(runId: string, starred: boolean): Promise<ActionResult<void>> {
  return authoriseAction("reader", async ({ db }) => {
    await setStar(db, parseInput(idSchema, runId), parseInput(z.boolean(), starred));
    refresh();
  });
}
