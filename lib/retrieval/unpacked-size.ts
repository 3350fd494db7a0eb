import { constants, inflateSync } from "node:zlib";

const NEVER_UNPACKED = /\/Subtype\s*\/Image\b|\/Type\s*\/EmbeddedFile\b/;
const LONGEST_DICTIONARY = 2000;
const MOST_LAYERS = 4;

/** Infinity if the stream unpacks to more than `room` bytes. A stream may be packed more than once. */
function unpackedLength(stream: Buffer, room: number): number {
  let data = stream;
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    try {
      data = inflateSync(data, { maxOutputLength: room + 1, finishFlush: constants.Z_SYNC_FLUSH });
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE" ? Infinity : data.length;
    }
  }
  return data.length;
}

/** Whether a PDF's deflated streams, pictures aside, pass a size. PDF.js would unpack them without any limit. */
export function unpacksBeyond(bytes: Uint8Array, limit: number): boolean {
  const pdf = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let room = limit;
  for (let from = 0; room >= 0;) {
    const keyword = pdf.indexOf("stream", from);
    const end = keyword < 0 ? -1 : pdf.indexOf("endstream", keyword);
    if (end < 0) return false;
    const before = pdf.toString("latin1", Math.max(from, keyword - LONGEST_DICTIONARY), keyword);
    const lineEnd = /^\r?\n/.exec(pdf.toString("latin1", keyword + 6, keyword + 8))?.[0];
    if (lineEnd && !NEVER_UNPACKED.test(before.slice(before.lastIndexOf("obj") + 1)))
      room -= unpackedLength(pdf.subarray(keyword + 6 + lineEnd.length, end), room);
    from = end + "endstream".length;
  }
  return true;
}
