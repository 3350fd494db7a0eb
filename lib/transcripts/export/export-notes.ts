import { groupBy, itemAt } from "@/lib/base/collections";
import { BYTE_ORDER_MARK, csvLines } from "@/lib/base/csv";
import { pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import type { Db } from "@/lib/store/database";
import { listNotes, type NoteFilters } from "@/lib/store/notes";
import { findNames } from "@/lib/studies/registry";
import { noteHref } from "@/lib/transcripts/links";
import type { Note } from "@/lib/transcripts/note";
import { documentMarkdown, type DocumentBlock } from "./document";

export const NOTE_EXPORT_TYPES = { csv: "text/csv; charset=utf-8", md: "text/markdown; charset=utf-8" } as const;

const COLUMNS: Record<string, (note: Note, origin: string) => string | boolean> = {
  quotation: ({ quotation }) => quotation,
  note: ({ text }) => text,
  tags: ({ tags }) => tags.join(", "),
  speaker: ({ heading }) => heading,
  model: ({ model }) => describeModel(model),
  turn: ({ path }) => path,
  whole_turn: ({ start }) => start === null,
  debate: ({ runTitle }) => runTitle,
  debate_id: ({ runId }) => runId,
  batch: ({ batchName }) => batchName,
  batch_id: ({ batchId }) => batchId,
  author: ({ author }) => author ?? "",
  created: ({ createdAt }) => createdAt,
  link: (note, origin) => origin + noteHref(findNames(note.kind), note),
};

function notesCsv(notes: Note[], origin: string): string {
  const rows = notes.map((note) => Object.values(COLUMNS).map((cellOf) => cellOf(note, origin)));
  return BYTE_ORDER_MARK + csvLines([Object.keys(COLUMNS), ...rows]);
}

function blocksOfRun(notes: Note[]): DocumentBlock[] {
  const { runTitle, runId, batchName, batchId } = itemAt(notes, 0);
  return [
    { kind: "heading", level: 2, text: `${runTitle} (${runId})` },
    { kind: "paragraph", text: `Batch “${batchName}” (${batchId}).` },
    ...notes.flatMap((note): DocumentBlock[] => [
      { kind: "heading", level: 3, text: note.heading },
      { kind: "aside", text: describeModel(note.model) },
      { kind: "note", note, quotation: note.quotation },
    ]),
  ];
}

function notesMarkdown(notes: Note[], { tag, batch }: NoteFilters, origin: string): string {
  const scope = [pluralise(notes.length, "note"), tag && `tagged “${tag}”`, batch && `in batch ${batch}`];
  const byRun = [...groupBy(notes, ({ runId }) => runId).values()];
  return documentMarkdown({
    title: "Notes",
    origin,
    blocks: [{ kind: "paragraph", text: `${scope.filter(Boolean).join(" ")}.` }, ...byRun.flatMap(blocksOfRun)],
  });
}

/** Exports every note that matches the filters, oldest first. */
export async function* exportNotes(
  db: Db,
  filters: NoteFilters,
  format: keyof typeof NOTE_EXPORT_TYPES,
  origin: string,
): AsyncGenerator<string> {
  const notes = await listNotes(db, filters);
  yield format === "csv" ? notesCsv(notes, origin) : notesMarkdown(notes, filters, origin);
}
