import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Markdown } from "@/components/ui/markdown";
import { groupBy } from "@/lib/base/collections";
import type { TurnLabel } from "@/lib/study-kit/transcript";
import { markdownAsText } from "@/lib/transcripts/markdown/convert-markdown";
import type { Mark } from "@/lib/transcripts/marks";
import type { Note, NotedTurn } from "@/lib/transcripts/note";
import { quotedSpans } from "@/lib/transcripts/quotations";
import { matchesIn, parseSearch, type Search } from "@/lib/transcripts/search";
import type { NoteTools } from "./note-tools";
import { NotedWords } from "./noted-words";

/** The notes and the search that a run's page shows on its turns, for any kind of study. */
export interface ReaderState {
  runId: string;
  runTitle: string;
  notes: Note[];
  labels: TurnLabel[];
  tools: NoteTools;
  search?: Search;
}

/** True if a turn has a note or a search match, so that it must not be folded away. */
export function isWantedBy({ notes, search }: ReaderState, { path, text }: { path: string; text: string }): boolean {
  return notes.some((note) => note.path === path) || (search !== undefined && matchesIn(text, search).length > 0);
}

interface Props extends Pick<NotedTurn, "path" | "heading" | "model"> {
  /** Each `text` is Markdown. */
  texts: { label: string; text: string }[];
  /** Without this, only the text is shown, with no notes or search matches. */
  reading?: ReaderState;
}

/** What one speaker said in one turn, with its matches and notes. */
export function TurnWords({ texts, reading, ...place }: Props): ReactNode {
  const notes = reading?.notes.filter(({ path }) => path === place.path) ?? [];
  const quoted =
    notes.length > 0
      ? quotedSpans(
          texts.map(({ text }) => markdownAsText(text)),
          notes,
        )
      : [];
  const labels = reading?.labels.filter(({ path }) => path === place.path) ?? [];
  const phrases = labels.flatMap(({ phrase }) => parseSearch(phrase).search ?? []);
  const marksIn = (shown: string, index: number): Mark[] => [
    ...(quoted[index] ?? []).map((span): Mark => ({ ...span, kind: "note" })),
    ...phrases.flatMap((phrase) => matchesIn(shown, phrase)).map((span): Mark => ({ ...span, kind: "note" })),
    ...(reading?.search ? matchesIn(shown, reading.search) : []).map((span): Mark => ({ ...span, kind: "match" })),
  ];
  const words = texts.map(({ label, text }, index) => (
    <div key={label} className="space-y-1">
      {label && <h4 className="eyebrow">{label}</h4>}
      {text === "" ? (
        <p className="text-muted">Left empty.</p>
      ) : (
        <Markdown marksIn={(shown) => marksIn(shown, index)}>{text}</Markdown>
      )}
    </div>
  ));
  if (!reading) return words;
  return (
    <>
      <NotedWords
        turn={{ runId: reading.runId, runTitle: reading.runTitle, ...place }}
        notes={notes}
        tools={reading.tools}
      >
        {words}
      </NotedWords>
      {[...groupBy(labels, ({ batchId }) => batchId)].map(([batchId, same]) => (
        <p key={batchId} className="flex flex-wrap gap-x-3 text-[0.8125rem] text-muted">
          <span className="wrap-anywhere">Model-labelled by {same[0]?.model}:</span>
          {same.map(({ name, href, quotation }) => (
            <Link key={href} href={href} title={quotation} className="link">
              {name}
            </Link>
          ))}
        </p>
      ))}
    </>
  );
}
