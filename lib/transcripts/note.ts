import { z } from "zod";
import { storableText } from "@/lib/base/storable";
import { formatCount } from "@/lib/base/wording";
import type { Quotation } from "./quotations";

export const LONGEST_NOTE = 10_000;
export const LONGEST_TAG = 40;
export const MOST_TAGS = 20;
const LONGEST_QUOTATION = 200_000;

/** The turn that a note is on. */
export interface NotedTurn {
  runId: string;
  runTitle: string;
  path: string;
  heading: string;
  model: string;
}

export interface NoteContent {
  text: string;
  tags: string[];
}

/** The browser generates the id, so that a note that is resent after a lost response is stored once. */
export type NewNote = NotedTurn & Quotation & NoteContent & { id: string };
export type NoteEdit = NoteContent & { id: string; version: number };
export type Note = NewNote & {
  version: number;
  createdAt: string;
  batchId: string;
  batchName: string;
  /** The kind of study. */
  kind: string;
  author: string | null;
  authorId: string | null;
};

export interface TagCount {
  name: string;
  count: number;
}

function normaliseTag(name: string): string {
  return name.normalize("NFC").replace(/\s+/g, " ").trim();
}

/** Tags that differ only in letter case are one tag. */
export function tagKey(name: string): string {
  return normaliseTag(name).toLowerCase();
}

export function splitTags(typed: string): string[] {
  return typed
    .split(/[,，、]/)
    .map(normaliseTag)
    .filter(Boolean);
}

const textSchema = z.string().overwrite(storableText).trim();
const labelSchema = textSchema.min(1).max(1000);
export const idSchema = z.string().regex(/^[\w-]{1,100}$/);

export const tagsSchema = z
  .array(
    textSchema
      .overwrite(normaliseTag)
      .min(1)
      .max(LONGEST_TAG, `A tag can have ${LONGEST_TAG} characters. Put commas between tags.`)
      .regex(/^[^,，、]*$/, "A tag cannot hold a comma."),
  )
  .max(MOST_TAGS, `Give at most ${MOST_TAGS} tags.`);

const contentShape = {
  text: textSchema.max(
    LONGEST_NOTE,
    `A note can have ${formatCount(LONGEST_NOTE)} characters. Shorten it, or make it two.`,
  ),
  tags: tagsSchema,
};

const saysSomething = ({ text, tags }: NoteContent): boolean => text !== "" || tags.length > 0;
const EMPTY = { path: ["text"], message: "Write a note, or give a tag." };

export const newNoteSchema: z.ZodType<NewNote> = z
  .strictObject({
    id: idSchema,
    runId: idSchema,
    runTitle: labelSchema,
    path: labelSchema,
    heading: labelSchema,
    model: labelSchema,
    quotation: textSchema.max(LONGEST_QUOTATION, "This is too long to quote. Select fewer words."),
    start: z.int32().min(0).nullable(),
    ...contentShape,
  })
  .refine(saysSomething, EMPTY);

export const noteEditSchema: z.ZodType<NoteEdit> = z
  .strictObject({ id: idSchema, version: z.int32(), ...contentShape })
  .refine(saysSomething, EMPTY);
