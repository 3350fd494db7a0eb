"use client";

import { useEffect, useRef, useState, type ReactNode } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Note, NotedTurn } from "@/lib/transcripts/note";
import type { Quotation } from "@/lib/transcripts/quotations";
import { NoteCard } from "./note-card";
import { NoteForm } from "./note-form";
import type { NoteTools } from "./note-tools";
import { QuotedWords } from "./quoted-words";
import { selectedWords, wholeTurn, type SelectedWords } from "./selected-words";

interface Props {
  turn: NotedTurn;
  notes: Note[];
  tools: NoteTools;
  children: ReactNode;
}

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
function newNoteId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36).padStart(7, "0")).join("");
}

/** A turn's text, a button for adding a note on the selected words, and the turn's notes. */
export function NotedWords({ turn, notes, tools, children }: Props): ReactNode {
  const words = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const [selected, setSelected] = useState<SelectedWords | null>(null);
  const [draft, setDraft] = useState<(Quotation & { id: string }) | null>(null);
  const isReady = useHydrated();

  useEffect(() => {
    const listening = new AbortController();
    let isDragging = false;
    // The button appears only when a drag ends, or it would come up under the pointer.
    const follow = (): void => setSelected(isDragging || !words.current ? null : selectedWords(words.current));
    function press({ target }: MouseEvent): void {
      isDragging = !(target instanceof Element && target.closest("button"));
    }
    function release(): void {
      isDragging = false;
      follow();
    }
    document.addEventListener("selectionchange", follow, { signal: listening.signal });
    document.addEventListener("mousedown", press, { signal: listening.signal });
    for (const end of ["mouseup", "dragend", "contextmenu"])
      document.addEventListener(end, release, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  /** With the form open, this changes its quotation and keeps what was typed. */
  function quote(): void {
    if (!words.current) return;
    const { quotation, start } = selectedWords(words.current) ?? wholeTurn(words.current);
    setDraft({ id: draft?.id ?? newNoteId(), quotation, start });
    getSelection()?.removeAllRanges();
  }

  function close(): void {
    setDraft(null);
    button.current?.focus({ preventScroll: true });
  }

  // Pressing a button would otherwise clear the selection before the click.
  const quoting = {
    type: "button",
    onClick: quote,
    onMouseDown: (event: { preventDefault(): void }) => event.preventDefault(),
  } as const;
  return (
    <div className="min-w-0 space-y-3">
      <div className="relative">
        <div ref={words} className="space-y-4">
          {children}
        </div>
        {/* On a touch screen, the margin clears the handles that hang below a selection. */}
        {selected && (
          <button
            {...quoting}
            className="button button-primary button-small absolute z-10 mt-2 whitespace-nowrap shadow-lg select-none pointer-coarse:mt-8 print:hidden"
            style={{ top: selected.top, left: `clamp(0px, ${selected.left}px - 2rem, 100% - 7rem)` }}
          >
            {draft ? "Quote this" : "Add note"}
          </button>
        )}
      </div>
      {(notes.length > 0 || draft) && (
        <div className="divide-y divide-edge/40 rounded-md bg-wash px-4 *:py-3">
          {notes
            .filter(({ id }) => id !== draft?.id)
            .map((note) => (
              <div key={note.id}>
                <NoteCard note={note} tools={tools} inTurn />
              </div>
            ))}
          {draft && (
            <div>
              <NoteForm
                label="New note"
                tagsInUse={tools.tagsInUse}
                save={(content) => tools.add({ ...turn, ...draft, ...content })}
                onClose={close}
              >
                <QuotedWords quotation={draft.quotation} start={draft.start} inTurn />
              </NoteForm>
            </div>
          )}
        </div>
      )}
      <button
        {...quoting}
        ref={button}
        disabled={!isReady}
        className="button button-small text-muted select-none print:hidden"
      >
        {`${draft ? "Quote" : "Note on"} ${selected ? "the selected words" : "the whole turn"}`}
        <span className="sr-only">: {turn.heading}</span>
      </button>
    </div>
  );
}
