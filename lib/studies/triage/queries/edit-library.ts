import pLimit from "p-limit";
import { contentHash } from "@/lib/base/content-hash";
import { InputError } from "@/lib/base/input-error";
import { formatList } from "@/lib/base/wording";
import { formatSize, MAX_BYTES, MAX_DOCUMENTS, MAX_MEGABYTES } from "@/lib/retrieval/limits";
import { readUpload } from "@/lib/retrieval/read-upload";
import type { ReadUpload } from "@/lib/retrieval/upload-worker";
import { addUpload } from "@/lib/store/collections";
import type { Database, Db } from "@/lib/store/database";
import { readPrimer } from "@/lib/studies/triage/profiles/primers";
import type { Framework } from "@/lib/studies/triage/scoring/frameworks";
import { findCollection, type CollectionSummary } from "./collection-list";
import * as store from "@/lib/store/collections";

export interface AddedDocument {
  title: string;
  pages: number;
  pagesWithoutText: number[];
  notes: string[];
}

// Uploads are serialised, since each text is checked against what its collection already holds.
const oneAtATime = pLimit(1);

async function ownCollection(db: Db, name: string): Promise<CollectionSummary> {
  const collection = await findCollection(db, name);
  if (!collection) throw InputError.at("", `The collection "${name}" has been deleted.`);
  if (collection.isPrimer) throw InputError.at("", "The primers never change. Make a collection of your own.");
  return collection;
}

/** Citations name a text by its title, so titles must be unique within a collection. */
function freeTitle(title: string, { documents }: CollectionSummary): string {
  const taken = new Set(documents.map((document) => document.title));
  let free = title;
  for (let number = 2; taken.has(free); number++) free = `${title} (${number})`;
  return free;
}

function checkRoom(collection: CollectionSummary, { id, utf8 }: ReadUpload): void {
  const same = collection.documents.find((document) => document.id === id);
  if (same) throw InputError.at("", `This collection already holds this text, as "${same.title}".`);
  const bytes = collection.bytes + utf8.length;
  if (bytes > MAX_BYTES)
    throw InputError.at(
      "",
      `With this, the collection would hold ${formatSize(bytes)} of text, and the limit is ${MAX_MEGABYTES} MB. Start another collection.`,
    );
  if (collection.documents.length >= MAX_DOCUMENTS)
    throw InputError.at("", `A collection holds at most ${MAX_DOCUMENTS} texts. Start another collection.`);
}

export async function createCollection(db: Db, name: string, primer?: Framework): Promise<void> {
  const taken = (await store.listCollectionNames(db)).find((other) => other.toLowerCase() === name.toLowerCase());
  if (taken) throw InputError.at("name", `A collection is already called "${taken}". Choose another name.`);
  await store.addCollection(db, name);
  const source = primer && readPrimer(primer);
  if (source) await store.addDocuments(db, [{ ...source, id: contentHash([name, source.text]), collectionName: name }]);
}

export async function addFile(
  { db, prepared }: Database,
  collectionName: string,
  { name, bytes, modelWritten }: { name: string; bytes: Uint8Array; modelWritten: boolean },
): Promise<AddedDocument> {
  await ownCollection(db, collectionName);
  const read = await readUpload({ collection: collectionName, name, bytes });
  return oneAtATime(async () => {
    const collection = await ownCollection(db, collectionName);
    checkRoom(collection, read);
    const title = freeTitle(read.title, collection);
    await addUpload(prepared, { ...read, collectionName, title, modelWritten });
    return { title, pages: read.pageStarts.length, pagesWithoutText: read.pagesWithoutText, notes: read.notes };
  });
}

export async function retitleDocument(db: Db, collection: string, id: string, title: string): Promise<void> {
  const { documents } = await ownCollection(db, collection);
  if (!documents.some((document) => document.id === id)) throw InputError.at("title", "This text has been deleted.");
  if (documents.some((other) => other.title === title && other.id !== id))
    throw InputError.at("title", "Another text of this collection has this title. Choose another.");
  await store.retitleDocument(db, collection, id, title);
}

export async function deleteDocument(db: Db, collection: string, id: string): Promise<void> {
  await ownCollection(db, collection);
  await store.removeDocument(db, collection, id);
}

export async function deleteCollection(db: Db, name: string): Promise<void> {
  const { readers } = await ownCollection(db, name);
  if (readers.length > 0) {
    const names = formatList(readers.map((reader) => `"${reader}"`));
    throw InputError.at("", `This collection is read by ${names}. Give each another collection first.`);
  }
  await store.removeCollection(db, name);
}
