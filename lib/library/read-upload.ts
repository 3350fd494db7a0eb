import { pathToFileURL } from "node:url";
import Tinypool from "tinypool";
import { InputError, type InputFault } from "@/lib/base/input-error";
import { packageFile } from "@/lib/base/package-root";
import type { ReadUpload, Upload } from "./upload-worker";

let pool: Tinypool | undefined;

/** Decoding, mending and hashing a large text take seconds, so they are done on a thread while pages are served. */
export async function readUpload(upload: Upload): Promise<ReadUpload> {
  pool ??= new Tinypool({
    filename: pathToFileURL(packageFile("dist", "upload-worker.js")).href,
    minThreads: 0,
    // A PDF's memory is watched for the whole process, so two files at once would be charged for each other.
    maxThreads: 1,
    idleTimeout: 1000,
  });
  const read = (await pool.run(upload)) as ReadUpload | InputFault[];
  if (Array.isArray(read)) throw new InputError(read);
  return read;
}
