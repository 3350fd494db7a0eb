import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import { Entry, openPromise, type ZipFile } from "yauzl";
import { sortedBy } from "@/lib/base/collections";
import { getErrorMessage, InputError, isInputError } from "@/lib/base/input-error";
import { readLines } from "@/lib/base/read-lines";
import { formatCount } from "@/lib/base/wording";
import { DERIVED_FOLDER, FILES } from "./package-format";

export const LARGEST_PACKAGE_BYTES = 8 * 2 ** 30;
export const PACKAGE_TOO_LARGE = "A package can have at most 8 GB.";
const MOST_FILES = 500_000;
/** Set far above what a package shrinks by, so that only a zip bomb is refused. */
const MOST_GROWTH = 200;
/** What macOS and Windows add to a folder that is zipped again. */
const CLUTTER = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$|desktop\.ini$)|\/$/i;

function refuseAsDamaged(error: unknown): never {
  if (isInputError(error)) throw error;
  throw InputError.at("", `This zip file is damaged (${getErrorMessage(error)}). Ask for a new copy.`);
}

async function openFile(file: string): Promise<{ zip: ZipFile; size: number }> {
  const found = await fs.stat(file).catch(() => null);
  if (!found) throw InputError.at("", "There is no such file.");
  if (!found.isFile()) throw InputError.at("", "This is a folder. Give the package as a zip file.");
  if (found.size > LARGEST_PACKAGE_BYTES) throw InputError.at("", PACKAGE_TOO_LARGE);
  const zip = await openPromise(file, { autoClose: false }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "EACCES") throw InputError.at("", "This file may not be read. Check its permissions.");
    throw InputError.at(
      "",
      "This is not a zip file, or its end is missing. Give a batch's package, from Download → Everything.",
    );
  });
  return { zip, size: found.size };
}

/** What it takes to read the file. A whole entry also holds buffers of its header, and there is one for each run. */
function trimEntry(entry: Entry): Entry {
  const { compressedSize, uncompressedSize, compressionMethod, generalPurposeBitFlag } = entry;
  const kept = { compressedSize, uncompressedSize, compressionMethod, generalPurposeBitFlag };
  return Object.assign(new Entry(), kept, { relativeOffsetOfLocalHeader: entry.relativeOffsetOfLocalHeader });
}

/** The files by their paths within the package, whatever its folder is called. */
async function listEntries(zip: ZipFile, size: number): Promise<Map<string, Entry>> {
  if (zip.entryCount > MOST_FILES)
    throw InputError.at("", `A package can have at most ${formatCount(MOST_FILES)} files.`);
  const entries = new Map<string, Entry>();
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    // The reader stops at a file's declared size, so the declared sizes bound all the work.
    if ((unpacked += entry.uncompressedSize) > size * MOST_GROWTH)
      throw InputError.at(
        "",
        `This zip file unpacks to more than ${MOST_GROWTH} times its size, which no package does.`,
      );
    if (CLUTTER.test(entry.fileName)) continue;
    if (entry.isEncrypted()) throw InputError.at("", "This zip file has a password. Zip it again without one.");
    if (entries.has(entry.fileName)) throw InputError.at(entry.fileName, "The zip file holds this twice.");
    entries.set(entry.fileName, trimEntry(entry));
  }
  const findAll = (path: string): string[] => [...entries.keys()].filter((name) => `/${name}`.endsWith(`/${path}`));
  const [marker, ...others] = sortedBy(findAll(FILES.batch), ({ length }) => length);
  if (!marker)
    throw InputError.at(
      "",
      findAll(FILES.scores).length > 0
        ? `This has no ${FILES.batch}, as in an export from the first Equipoise. Export the batch again.`
        : "This zip file is not an Equipoise package. Give one from Download → Everything.",
    );
  const folder = marker.slice(0, -FILES.batch.length);
  if (others.some((name) => !name.startsWith(folder) || !DERIVED_FOLDER.test(name.slice(folder.length))))
    throw InputError.at("", "This zip file holds several packages. Give one at a time.");
  return new Map(
    [...entries].map(([name, entry]) => [name.startsWith(folder) ? name.slice(folder.length) : `../${name}`, entry]),
  );
}

/** A package's zip file, read as streams. Nothing is unpacked to disk. */
export class PackageZip {
  constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
    readonly folder: string = "",
  ) {}

  /** The same zip file, read from the folder of each derived batch. */
  listDerived(): PackageZip[] {
    const folders = [...this.entries.keys()].flatMap((name) => DERIVED_FOLDER.exec(name)?.[0] ?? []);
    return folders.map((folder) => new PackageZip(this.zip, this.entries, folder));
  }

  /** `mostMegabytes` is for a file that will be held whole. */
  async *read(name: string, mostMegabytes: number = Infinity): AsyncGenerator<Buffer> {
    const entry = this.entries.get(this.folder + name);
    if (!entry) throw InputError.at("", "This file is missing.");
    if (entry.uncompressedSize > mostMegabytes * 2 ** 20)
      throw InputError.at("", `This file can have at most ${mostMegabytes} MB.`);
    try {
      yield* (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>;
    } catch (error) {
      refuseAsDamaged(error);
    }
  }

  async hash(name: string): Promise<string> {
    const hash = createHash("sha256");
    for await (const bytes of this.read(name)) hash.update(bytes);
    return hash.digest("hex");
  }

  /** Compares every file with the manifest, and names those that differ. */
  async checkHashes(): Promise<Record<"changed" | "missing" | "added", string[]>> {
    if (!this.entries.has(FILES.manifest)) return { changed: [], missing: [FILES.manifest], added: [] };
    const [unlisted, changed, missing] = [new Set(this.entries.keys()), [] as string[], [] as string[]];
    unlisted.delete(FILES.manifest);
    for await (const line of readLines(this.read(FILES.manifest, 100), 100_000)) {
      if (line.trim() === "") continue;
      const [, hash, name] = /^\uFEFF?([\da-f]{64}) [ *](.+?)\r?$/i.exec(line) ?? [];
      if (!hash || !name) throw InputError.at(FILES.manifest, "A line is not a hash and a file's name.");
      if (!this.entries.has(name)) missing.push(name);
      else if (unlisted.delete(name) && (await this.hash(name)) !== hash.toLowerCase()) changed.push(name);
    }
    return { changed, missing, added: [...unlisted] };
  }
}

export async function withZip<Value>(file: string, work: (zip: PackageZip) => Promise<Value>): Promise<Value> {
  const { zip, size } = await openFile(file);
  try {
    return await work(new PackageZip(zip, await listEntries(zip, size).catch(refuseAsDamaged)));
  } finally {
    zip.close();
  }
}
