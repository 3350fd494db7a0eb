"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { authoriseAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import { storableText } from "@/lib/base/storable";
import { LONGEST_TITLE } from "@/lib/retrieval/limits";
import { BM25, retrievalSchema } from "@/lib/retrieval/retrieval";
import * as library from "@/lib/studies/triage/queries/edit-library";
import { searchCollection, type SearchResult } from "@/lib/studies/triage/queries/search-collection";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";

function lineSchema(longest: number, whenEmpty: string): z.ZodType<string> {
  return z
    .string()
    .transform((text) => storableText(text).replace(/\s+/g, " ").trim())
    .pipe(z.string().min(1, whenEmpty).max(longest));
}

const nameSchema = lineSchema(60, "Give the collection a name.");
const idSchema = z.string().regex(/^[\w-]{1,100}$/);
const newCollectionSchema = z.strictObject({ name: nameSchema, primer: z.enum(FRAMEWORKS).optional() });
const uploadSchema = z.object({ file: z.file(), modelWritten: z.stringbool() });
const titleSchema = z.strictObject({ title: lineSchema(LONGEST_TITLE, "Give the text a title.") });
const searchSchema = z.strictObject({
  query: lineSchema(5000, "Type what to search for."),
  retrieval: retrievalSchema,
});

/** Gives the name as it was stored. */
export async function createCollectionAction(collection: unknown): Promise<ActionResult<string>> {
  return authoriseAction("researcher", async ({ db }) => {
    const { name, primer } = parseInput(newCollectionSchema, collection);
    await library.createCollection(db, name, primer);
    return name;
  });
}

export async function deleteCollectionAction(name: string): Promise<ActionResult<void>> {
  return authoriseAction("researcher", ({ db }) => library.deleteCollection(db, parseInput(nameSchema, name)));
}

export async function uploadAction(collection: string, form: FormData): Promise<ActionResult<library.AddedDocument>> {
  return authoriseAction("researcher", async ({ database }) => {
    const fields = Object.fromEntries(parseInput(z.instanceof(FormData), form));
    const { file, modelWritten } = parseInput(uploadSchema, fields);
    const upload = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), modelWritten };
    const added = await library.addFile(database, parseInput(nameSchema, collection), upload);
    refresh();
    return added;
  });
}

export async function retitleAction(collection: string, id: string, change: unknown): Promise<ActionResult<void>> {
  return authoriseAction("researcher", async ({ db }) => {
    const { title } = parseInput(titleSchema, change);
    await library.retitleDocument(db, parseInput(nameSchema, collection), parseInput(idSchema, id), title);
    refresh();
  });
}

export async function deleteDocumentAction(collection: string, id: string): Promise<ActionResult<void>> {
  return authoriseAction("researcher", async ({ db }) => {
    await library.deleteDocument(db, parseInput(nameSchema, collection), parseInput(idSchema, id));
    refresh();
  });
}

export async function searchAction(collection: string, search: unknown): Promise<ActionResult<SearchResult>> {
  // Searching by embeddings costs money, so it needs the researcher role.
  const needed = (Object(search) as { retrieval?: unknown }).retrieval === BM25 ? "reader" : "researcher";
  return authoriseAction(needed, (dashboard) =>
    searchCollection(dashboard, {
      collection: parseInput(nameSchema, collection),
      ...parseInput(searchSchema, search),
    }),
  );
}
