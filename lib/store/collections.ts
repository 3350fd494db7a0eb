import type { SourceText } from "@/lib/retrieval/passages";
import type { Prepared } from "./connections";
import type { Db } from "./database";

/** A document that is already stored stays as it is. */
export async function addDocuments(
  db: Db,
  documents: (SourceText & { id: string; collectionName: string })[],
): Promise<void> {
  await db.collection.createMany({
    data: documents.map(({ collectionName }) => ({ name: collectionName })),
    skipDuplicates: true,
  });
  await db.document.createMany({ data: documents, skipDuplicates: true });
}

export type StoredDocument = Required<SourceText> & { id: string };

export interface DocumentSummary extends Pick<StoredDocument, "id" | "title" | "modelWritten"> {
  collectionName: string;
  bytes: number;
  /** 0 for a text without page breaks. */
  pages: number;
}

export async function loadCollection(db: Db, name: string): Promise<SourceText[] | null> {
  const select = { title: true, text: true, pageStarts: true, isPlain: true, modelWritten: true };
  const collection = await db.collection.findUnique({
    where: { name },
    select: { documents: { select, orderBy: { position: "asc" } } },
  });
  return collection?.documents ?? null;
}

export async function listCollectionNames(db: Db): Promise<string[]> {
  return (await db.collection.findMany({ orderBy: { name: "asc" } })).map(({ name }) => name);
}

/** Lists the documents of every collection, oldest first, without their texts. */
export function listDocuments(db: Db): Promise<DocumentSummary[]> {
  return db.$queryRaw`
    SELECT id, title, "modelWritten", "collectionName", octet_length(text) AS bytes,
      coalesce(cardinality("pageStarts"), 0) AS pages
    FROM "Document" ORDER BY position`;
}

export function findDocument(db: Db, collectionName: string, id: string): Promise<StoredDocument | null> {
  return db.document.findFirst({ where: { id, collectionName } });
}

export async function addCollection(db: Db, name: string): Promise<void> {
  await db.collection.createMany({ data: [{ name }], skipDuplicates: true });
}

export async function removeCollection(db: Db, name: string): Promise<void> {
  await db.collection.deleteMany({ where: { name } });
}

export async function retitleDocument(db: Db, collectionName: string, id: string, title: string): Promise<void> {
  await db.document.updateMany({ where: { id, collectionName }, data: { title } });
}

export async function removeDocument(db: Db, collectionName: string, id: string): Promise<void> {
  await db.document.deleteMany({ where: { id, collectionName } });
}

interface UploadedDocument {
  id: string;
  collectionName: string;
  title: string;
  utf8: Uint8Array;
  pageStarts: number[];
  isPlain: boolean;
  modelWritten: boolean;
}

/** Passes the bytes straight to the driver. Prisma would copy a large text through JSON, and block every page. */
export async function addUpload(prepared: Prepared, document: UploadedDocument): Promise<void> {
  const { id, collectionName, title, utf8, pageStarts, isPlain, modelWritten } = document;
  await prepared(
    "add upload",
    `INSERT INTO "Document" (id, "collectionName", title, text, "pageStarts", "isPlain", "modelWritten")
     VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
    [id, collectionName, title, utf8, pageStarts, isPlain, modelWritten],
  );
}
