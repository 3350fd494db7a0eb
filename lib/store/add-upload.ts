import type { Prepared } from "./connections";

interface UploadedDocument {
  id: string;
  collectionName: string;
  title: string;
  utf8: Uint8Array;
  pageStarts: number[];
  modelWritten: boolean;
}

/** Passes the bytes straight to the driver. Prisma would copy a large text through JSON, and block every page. */
export async function addUpload(prepared: Prepared, document: UploadedDocument): Promise<void> {
  const { id, collectionName, title, utf8, pageStarts, modelWritten } = document;
  await prepared(
    "add upload",
    `INSERT INTO "Document" (id, "collectionName", title, text, "pageStarts", "modelWritten")
     VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
    [id, collectionName, title, utf8, pageStarts, modelWritten],
  );
}
