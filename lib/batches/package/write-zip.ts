import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import ZipStream from "zip-stream";
import { FILES } from "./package-format";

type Piece = string | Uint8Array;
export type PackageFile = [name: string, content: Piece | AsyncIterable<Piece>];

interface DirectoryWriter {
  write: (piece: Buffer) => unknown;
  _writeCentralFileHeader: (entry: unknown) => void;
}

/** zip-stream queues its whole directory at once, in 17 pieces and 4 kB of memory for each file. This makes them one. */
function joinHeaderPieces(zip: DirectoryWriter): void {
  const { write, _writeCentralFileHeader: writeHeader } = zip;
  zip._writeCentralFileHeader = (entry) => {
    const pieces: Buffer[] = [];
    zip.write = (piece) => pieces.push(Buffer.from(piece));
    writeHeader.call(zip, entry);
    zip.write = write;
    zip.write(Buffer.concat(pieces));
  };
}

/** Streams the files as a zip with one folder, and ends it with a manifest that `sha256sum --check` reads. */
export async function* writeZip(
  folder: string,
  date: Date,
  files: AsyncIterable<PackageFile>,
): AsyncGenerator<Uint8Array> {
  const zip = new ZipStream({ level: 6 });
  joinHeaderPieces(zip as unknown as DirectoryWriter);

  async function addFile([name, content]: PackageFile): Promise<string> {
    const hash = createHash("sha256");
    function toBytes(piece: Piece): Buffer {
      const bytes = Buffer.from(piece);
      hash.update(bytes);
      return bytes;
    }
    await new Promise<void>((resolve, reject) => {
      const source =
        typeof content === "string" || content instanceof Uint8Array
          ? toBytes(content)
          : Readable.from(content, { highWaterMark: 1 }).map(toBytes).once("error", reject);
      zip.entry(source, { name: `${folder}/${name}`, date }, (error) => (error ? reject(error) : resolve()));
    });
    return `${hash.digest("hex")}  ${name}\n`;
  }

  async function addAll(): Promise<void> {
    let manifest = "";
    for await (const file of files) manifest += await addFile(file);
    await addFile([FILES.manifest, manifest]);
    zip.finalize();
  }

  addAll().catch((error: Error) => zip.destroy(error));
  yield* zip as AsyncIterable<Uint8Array>;
}
