import { pathToFileURL } from "node:url";
import pLimit from "p-limit";
import Tinypool from "tinypool";
import { InputError, type InputFault } from "@/lib/base/input-error";
import { packageFile } from "@/lib/base/package-root";
import type { ReadUpload, Upload } from "./upload-worker";

// A PDF's memory is watched for the whole process, so two files at once would be charged for each other.
const oneAtATime = pLimit(1);

/** Decoding, mending and hashing a large text take seconds, so they are done on a thread while pages are served. */
export function readUpload(upload: Upload): Promise<ReadUpload> {
  return oneAtATime(async () => {
    const filename = pathToFileURL(packageFile("dist", "upload-worker.js")).href;
    const pool = new Tinypool({ filename, minThreads: 0, maxThreads: 1 });
    // Ending the thread frees its memory before the database needs as much again.
    const read = (await pool.run(upload).finally(() => pool.destroy())) as ReadUpload | InputFault[];
    if (Array.isArray(read)) throw new InputError(read);
    return read;
  });
}
