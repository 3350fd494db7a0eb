import { chardet } from "jschardet";
import { InputError } from "./input-error";

/** The detector's name for each encoding that it may choose, and TextDecoder's. */
type Candidates = Record<string, string>;

/** A table or a settings file has too few words to tell one single-byte encoding from another. */
const DATA_ENCODINGS: Candidates = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16": "utf-16",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1252: "windows-1252",
  cp932: "shift_jis",
  euc_jis_2004: "euc-jp",
  euc_kr: "euc-kr",
  gb18030: "gb18030",
};
const PROSE_ENCODINGS: Candidates = {
  ...DATA_ENCODINGS,
  ...Object.fromEntries([1250, 1251, 1253, 1254, 1255, 1256, 1257].map((page) => [`cp${page}`, `windows-${page}`])),
  "iso8859-2": "iso-8859-2",
  "iso8859-5": "iso-8859-5",
  "koi8-r": "koi8-r",
  cp874: "windows-874",
  big5hkscs: "big5",
  iso2022_jp_2: "iso-2022-jp",
};

function detectEncoding(bytes: Uint8Array, candidates: Candidates): string {
  const options = { includeEncodings: Object.keys(candidates), compatNames: false, maxBytes: bytes.length + 1 };
  // The detector names no encoding for a file that starts like a binary one, as a header "BMI" does.
  const name = chardet.detect(bytes, options).encoding ?? "utf-8";
  // TextDecoder takes "utf-16" for little-endian, whatever the byte order mark says.
  return name === "utf-16" && bytes[0] === 0xfe ? "utf-16be" : (candidates[name] ?? name);
}

/** A file's text, without its byte order mark. `encoding` overrides the one that is detected. */
export function decodeText(
  bytes: Uint8Array,
  encoding: string = detectEncoding(bytes, DATA_ENCODINGS),
): { text: string; encoding: string } {
  const notText = InputError.at("", "This is not text in any known encoding. Save it as UTF-8.");
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // As a stream, since Node 20 otherwise reads windows-1252 as Latin-1 and loses its quotes and dashes.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    if (text.includes("\0")) throw notText;
    return { text, encoding: decoder.encoding };
  } catch {
    throw notText;
  }
}

export function decodeProse(bytes: Uint8Array): string {
  return decodeText(bytes, detectEncoding(bytes, PROSE_ENCODINGS)).text;
}
