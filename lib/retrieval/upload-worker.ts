// The entry of the child process that reads one upload.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { contentHash } from "@/lib/base/content-hash";
import { isInputError, type InputFault } from "@/lib/base/input-error";
import { packageFile } from "@/lib/base/package-root";
import { pagesWithoutText } from "./page-layout";
import { readDocument, type ReadDocument } from "./read-document";

export interface Upload {
  collection: string;
  name: string;
  bytes: Uint8Array;
}

export interface ReadUpload extends Omit<ReadDocument, "text"> {
  id: string;
  /** The text, ready to be sent to the database. */
  utf8: Uint8Array;
  pagesWithoutText: number[];
}

/** Faults are returned, since an error loses its fields between processes. */
async function read({ collection, name, bytes }: Upload): Promise<ReadUpload | InputFault[]> {
  try {
    const { text, ...document } = await readDocument(name, bytes);
    return {
      ...document,
      id: contentHash([collection, text]),
      utf8: new TextEncoder().encode(text),
      pagesWithoutText: pagesWithoutText({ ...document, text }),
    };
  } catch (error) {
    if (isInputError(error)) return error.faults;
    throw error;
  }
}

const watchdog = new Worker(packageFile("dist", "memory-watchdog.js"), { workerData: Number(process.argv[2]) });
const received = once(process, "message") as Promise<[Upload]>;
const [[upload]] = await Promise.all([received, once(watchdog, "message")]);
process.send?.(await read(upload), () => process.exit());
