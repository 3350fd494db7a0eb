import { capitalise } from "@/lib/base/wording";
import { figureTable } from "@/lib/figures/figure-table";
import type { Block } from "@/lib/figures/view";
import { describeModel } from "@/lib/models/model-name";
import type { Note } from "@/lib/transcripts/note";
import { runHref, wordsFor } from "@/lib/study-kit/kinds";
import { isTurn } from "@/lib/study-kit/story";
import type { StoryTurn } from "@/lib/study-kit/study-kind";
import type { RunStory } from "@/lib/transcripts/run-story";
import type { Document, DocumentBlock } from "./document";

function turnBlocks({ path, heading, model, text, fault, isPrivate }: StoryTurn, notes: Note[]): DocumentBlock[] {
  return [
    { kind: "heading", level: 3, text: heading },
    { kind: "aside", text: `${describeModel(model)}${isPrivate ? "; not shown to the others" : ""}` },
    { kind: "markdown", text },
    ...(fault ? [{ kind: "caution", title: "This reply was not used", text: fault } as const] : []),
    ...notes
      .filter((note) => note.path === path)
      .map((note): DocumentBlock => ({ kind: "note", note, quotation: note.start === null ? "" : note.quotation })),
  ];
}

function asText(block: Block): DocumentBlock {
  return block.kind === "table" || block.kind === "caution" ? block : figureTable(block);
}

/** All that a reader needs of one run, with no dashboard at hand. */
export function storyDocument({ run, batch, story }: RunStory, notes: Note[], origin: string): Document {
  const noun = wordsFor(batch.kind).run;
  const blocks: DocumentBlock[] = [
    {
      kind: "aside",
      text: `${capitalise(noun)} ${run.id} of the batch “${batch.name}”. ${origin}${runHref(batch.kind, run.id)}`,
    },
  ];
  if (run.status !== "done")
    blocks.push({
      kind: "caution",
      title: `This ${noun} is not finished`,
      text: run.error ?? "This is what it has so far.",
    });
  if (story)
    blocks.push({ kind: "paragraph", text: [story.finding, ...story.remarks].join(" ") }, ...story.blocks.map(asText));
  for (const { title, entries } of story?.chapters ?? []) {
    blocks.push({ kind: "heading", level: 2, text: title });
    for (const entry of entries) {
      if (isTurn(entry)) blocks.push(...turnBlocks(entry, notes));
      else blocks.push(typeof entry === "string" ? { kind: "markdown", text: entry } : asText(entry));
    }
  }
  return { title: story?.title ?? run.id, origin, blocks };
}
