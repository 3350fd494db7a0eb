import { detect } from "chardet";
import { InputError } from "./input-error";

/** Detection is slow, and the start of a file settles it. */
const SAMPLE_BYTES = 64_000;

export interface DecodedText {
  text: string;
  encoding: string;
}

function encodingOf(bytes: Uint8Array): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 1000);
  const found = detect(bytes.subarray(start, start + SAMPLE_BYTES));
  return found === null || found === "ASCII" ? "UTF-8" : found;
}

/** Without its byte order mark. `encoding` overrides the one that is detected. */
export function decodeText(bytes: Uint8Array, encoding: string = encodingOf(bytes)): DecodedText {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // As a stream, since Node 20 otherwise reads windows-1252 as Latin-1 and loses its quotes and dashes.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    if (!text.includes("\0")) return { text, encoding: decoder.encoding };
  } catch {
    // The message below serves for an unknown encoding and for broken bytes alike.
  }
  throw InputError.at("", "This is not text in any known encoding. Save it as UTF-8.");
}
