import { capitalise } from "@/lib/base/wording";
import type { Engine } from "@/lib/engine/engine";
import { figureTable } from "@/lib/figures/figure-table";
import type { Block } from "@/lib/figures/view";
import { describeModel } from "@/lib/models/model-name";
import { listNotes } from "@/lib/store/notes";
import { findNames } from "@/lib/studies/registry";
import { isTurn, type Transcript, type TranscriptTurn } from "@/lib/study-kit/transcript";
import { runHref } from "@/lib/transcripts/links";
import { buildTranscript, loadRun, type LoadedRun } from "@/lib/transcripts/load-run";
import type { Note } from "@/lib/transcripts/note";
import { documentHtml, documentMarkdown, type Document, type DocumentBlock } from "./document";

export const TRANSCRIPT_TYPES = { html: "text/html; charset=utf-8", md: "text/markdown; charset=utf-8" } as const;

const heading = (level: 2 | 3 | 4, text: string): DocumentBlock => ({ kind: "heading", level, text });
const paragraph = (text: string = ""): DocumentBlock[] => (text ? [{ kind: "paragraph", text }] : []);
const aside = (text: string): DocumentBlock => ({ kind: "aside", text });

function turnBlocks(turn: TranscriptTurn, notes: Note[]): DocumentBlock[] {
  const { path, model, text, texts, fault, isPrivate, asides = [], table } = turn;
  const labelled = texts?.flatMap(({ label, text }): DocumentBlock[] => [
    heading(4, label),
    text === "" ? aside("Left empty.") : { kind: "markdown", text },
  ]);
  return [
    heading(3, turn.heading),
    aside(`${describeModel(model)}${isPrivate ? "; not shown to the others" : ""}`),
    ...(labelled ?? [{ kind: "markdown", text }]),
    ...(fault ? [{ kind: "caution", ...fault } as const] : []),
    ...asides.map(aside),
    ...notes
      .filter((note) => note.path === path)
      .map((note): DocumentBlock => ({ kind: "note", note, quotation: note.start === null ? "" : note.quotation })),
    ...(table ? [table] : []),
  ];
}

function asText(entry: Block | string): DocumentBlock {
  if (typeof entry === "string") return { kind: "markdown", text: entry };
  return entry.kind === "table" || entry.kind === "caution" ? entry : figureTable(entry);
}

function headBlocks({ run, batch }: LoadedRun, transcript: Transcript | null, origin: string | null): DocumentBlock[] {
  const names = findNames(batch.kind);
  const launch = `${capitalise(names.run)} ${run.id} of the batch “${batch.name}”, launched on ${batch.createdAt.toISOString().slice(0, 10)}.`;
  const source = aside(
    [launch, transcript?.participants, origin !== null && origin + runHref(names, run.id)].filter(Boolean).join(" "),
  );
  if (run.status === "done") return [source];
  const state = { failed: "failed", cancelled: "was cancelled" }[run.status as string] ?? "is not finished";
  return [
    source,
    { kind: "caution", title: `This ${names.run} ${state}`, text: `These are its turns so far. ${run.error ?? ""}` },
  ];
}

export function buildDocument(
  loaded: LoadedRun,
  transcript: Transcript | null,
  notes: Note[],
  origin: string | null,
): Document {
  const { title = loaded.run.id, finding = "", remarks = [], blocks = [], chapters = [] } = transcript ?? {};
  const body = [
    ...headBlocks(loaded, transcript, origin),
    ...paragraph([finding, ...remarks].join(" ")),
    ...blocks.map(asText),
    ...chapters.flatMap((chapter) => [
      heading(2, chapter.title),
      ...paragraph(chapter.lead),
      ...chapter.entries.flatMap((entry) => (isTurn(entry) ? turnBlocks(entry, notes) : asText(entry))),
    ]),
  ];
  return { title, origin, blocks: body };
}

/** One run as a file that can be read without the dashboard. Null if there is no such run of this kind. */
export async function exportTranscript(
  engine: Engine,
  { kind, id }: { kind: string; id: string },
  { format, withNotes, origin }: { format: keyof typeof TRANSCRIPT_TYPES; withNotes: boolean; origin: string },
): Promise<string | null> {
  const loaded = await loadRun(engine, kind, id);
  if (!loaded) return null;
  const notes = withNotes ? await listNotes(engine.database.db, { runId: id }) : [];
  const document = buildDocument(loaded, buildTranscript(engine, loaded), notes, origin);
  return { html: documentHtml, md: documentMarkdown }[format](document);
}
