import { buffer } from "node:stream/consumers";
import { fromBufferPromise, type Entry } from "yauzl";
import { InputError, isInputError } from "@/lib/base/input-error";
import { MAX_BYTES, MAX_MEGABYTES, SPLIT_FILE } from "./limits";

const NEVER_UNPACKED = /\.(jpe?g|png|gif|webp|svg|bmp|tiff?|[ew]mf|wdp|[ot]tf|odttf|woff2?|mp[34]|m4a|bin|xlsx|pdf)$/i;

export function damaged(kind: string): InputError {
  return InputError.at("", `This file is damaged, or is not ${kind}. Download or save it again.`);
}

async function unzip(bytes: Uint8Array): Promise<Map<string, Buffer>> {
  const zip = await fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) if (!NEVER_UNPACKED.test(entry.fileName)) entries.push(entry);
  if (entries.some((entry) => entry.isEncrypted()))
    throw InputError.at("", "This file is locked with a password. Add a copy that has none.");
  // yauzl stops at an entry's declared size, so the declared sizes bound all the work.
  if (entries.reduce((size, entry) => size + entry.uncompressedSize, 0) > MAX_BYTES)
    throw InputError.at(
      "",
      `This file unpacks to more than ${MAX_MEGABYTES} MB, not counting its pictures. ${SPLIT_FILE}`,
    );
  const parts = new Map<string, Buffer>();
  for (const entry of entries) parts.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  return parts;
}

/** The parts of a DOCX or an EPUB by their paths, without its pictures and fonts. */
export function unzipDocument(bytes: Uint8Array, kind: string): Promise<Map<string, Buffer>> {
  return unzip(bytes).catch((error: unknown) => {
    throw isInputError(error) ? error : damaged(kind);
  });
}
