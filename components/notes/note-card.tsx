"use client";

import { useState, type ReactNode } from "react";
import { useViewer } from "@/components/access/viewer";
import { BidiLines } from "@/components/ui/bidi";
import { FaultList } from "@/components/ui/fault-list";
import { Link } from "@/components/ui/link";
import { LocalTime } from "@/components/ui/local-time";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { mayDeleteNote, mayEditNote } from "@/lib/access/roles";
import { noteAnchor, notesHref } from "@/lib/transcripts/links";
import type { Note } from "@/lib/transcripts/note";
import { NoteForm } from "./note-form";
import type { NoteTools } from "./note-tools";
import { QuotedWords } from "./quoted-words";

const ACTION = "link py-1 disabled:opacity-50 print:hidden";

function DeleteButton({ remove }: { remove(): ReturnType<NoteTools["remove"]> }): ReactNode {
  const [step, setStep] = useState<"idle" | "asking" | "kept">("idle");
  const { run, isBusy, faults } = useAction();
  const isReady = useHydrated();
  if (step !== "asking") {
    return (
      <button
        type="button"
        autoFocus={step === "kept"}
        disabled={!isReady}
        className={ACTION}
        onClick={() => setStep("asking")}
      >
        Delete
      </button>
    );
  }
  return (
    <div role="group" aria-label="Delete this note for good?" className="w-full space-y-2 py-1 text-ink">
      <p className="flex flex-wrap items-center gap-2">
        Delete this note for good?
        <button type="button" disabled={isBusy} className="button button-small text-danger" onClick={() => run(remove)}>
          Delete note
        </button>
        <button type="button" autoFocus className="button button-small" onClick={() => setStep("kept")}>
          Keep it
        </button>
      </p>
      <FaultList title="The note was not deleted" faults={faults} />
    </div>
  );
}

export function NoteCard({
  note,
  tools,
  inTurn = false,
  onEditing,
}: {
  note: Note;
  tools: NoteTools;
  inTurn?: boolean;
  /** For a list that keeps the note on the page while it is being edited. */
  onEditing?(isEditing: boolean): void;
}): ReactNode {
  const { id, text, tags, author, createdAt } = note;
  const viewer = useViewer();
  const [editedVersion, setEditedVersion] = useState<number | null>(null);
  const [wasOpened, setOpened] = useState(false);
  const isReady = useHydrated();

  function edit(): void {
    setEditedVersion(note.version);
    setOpened(true);
    onEditing?.(true);
  }

  function close(): void {
    setEditedVersion(null);
    onEditing?.(false);
  }

  return (
    <div
      id={noteAnchor(id)}
      role="note"
      className="scroll-mt-[45vh] space-y-2 rounded-xs outline-offset-6 outline-accent target:outline-2"
    >
      <QuotedWords quotation={note.quotation} start={note.start} inTurn={inTurn} />
      {editedVersion !== null ? (
        <NoteForm
          label="Edit note"
          initial={note}
          tagsInUse={tools.tagsInUse}
          save={(content) => tools.edit({ id, version: editedVersion, ...content })}
          onClose={close}
          outlivesFilters={onEditing !== undefined}
        />
      ) : (
        <>
          {text && (
            <p className="max-w-[75ch] whitespace-pre-wrap">
              <BidiLines>{text}</BidiLines>
            </p>
          )}
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-[0.8125rem] text-muted">
            {tags.map((tag) => (
              <Link key={tag} href={notesHref({ tag })} className="tag -mr-1.5">
                {tag}
              </Link>
            ))}
            {author && <bdi className="font-medium text-ink">{author}</bdi>}
            <LocalTime time={createdAt} />
            {inTurn && (
              <a href={`#${noteAnchor(id)}`} aria-label="Link to this note" className={ACTION}>
                Link
              </a>
            )}
            {viewer && mayEditNote(viewer, note) && (
              <button type="button" autoFocus={wasOpened} disabled={!isReady} className={ACTION} onClick={edit}>
                Edit
              </button>
            )}
            {viewer && mayDeleteNote(viewer, note) && <DeleteButton remove={() => tools.remove(id)} />}
          </div>
        </>
      )}
    </div>
  );
}
