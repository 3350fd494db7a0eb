"use client";

import { useState, type ReactNode } from "react";
import type { Note } from "@/lib/transcripts/note";
import { NoteCard } from "./note-card";
import type { NoteTools } from "./note-tools";

interface Entry {
  note: Note;
  /** Where the quoted words were said. */
  source: ReactNode;
}

/** A note that is being edited stays at the top when a filter or another page would leave it out. */
export function NoteList({ entries, tools }: { entries: Entry[]; tools: NoteTools }): ReactNode {
  const [edited, setEdited] = useState<Entry[]>([]);
  const leftOut = edited.filter(({ note }) => !entries.some((entry) => entry.note.id === note.id));

  function follow(entry: Entry, isEditing: boolean): void {
    setEdited((before) => (isEditing ? [...before, entry] : before.filter(({ note }) => note.id !== entry.note.id)));
  }

  return [...leftOut, ...entries].map((entry) => (
    <article key={entry.note.id} className="card space-y-3 p-4 sm:px-6">
      {leftOut.includes(entry) && <p className="eyebrow">Not in this list, but kept here while you edit it</p>}
      {entry.source}
      <NoteCard note={entry.note} tools={tools} onEditing={(isEditing) => follow(entry, isEditing)} />
    </article>
  ));
}
