import { detect } from "chardet";
import { InputError } from "./input-error";

/** Detection is slow, and the start of a file settles it. */
const SAMPLE_BYTES = 64_000;

export interface DecodedText {
  text: string;
  encoding: string;
}

/** Checks for valid UTF-8 first: the detector goes by letter counts, and reads English with one accent as Latin-1. */
function detectEncoding(bytes: Uint8Array): string {
  if (decoded(bytes, "utf-8") !== null) return "utf-8";
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 1000);
  return detect(bytes.subarray(start, start + SAMPLE_BYTES)) ?? "utf-8";
}

/** Null for an unknown encoding, and for bytes that are not text in it. */
function decoded(bytes: Uint8Array, encoding: string): DecodedText | null {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // As a stream, since Node 20 otherwise reads windows-1252 as Latin-1 and loses its quotes and dashes.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    return text.includes("\0") ? null : { text, encoding: decoder.encoding };
  } catch {
    return null;
  }
}

/** Decodes text and drops its byte order mark. `encoding` overrides the detected encoding. */
export function decodeText(bytes: Uint8Array, encoding: string = detectEncoding(bytes)): DecodedText {
  const found = decoded(bytes, encoding);
  if (found) return found;
  throw InputError.at("", "This is not text in any known encoding. Save it as UTF-8.");
}
