import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { unzipSync, zipSync } from "fflate";
import { exportBatch } from "@/lib/batches/export/export-batch";
import type { PackageOptions } from "@/lib/batches/package/package-source";
import type { Batch } from "@/lib/store/batches";
import type { TestBed } from "./test-engine";

export type Files = Record<string, Buffer>;

/** A package's files, by their paths within its folder. */
export function unpack(zip: Uint8Array): Files {
  const entries = Object.entries(unzipSync(zip));
  return Object.fromEntries(entries.map(([name, bytes]) => [name.slice(name.indexOf("/") + 1), Buffer.from(bytes)]));
}

export function save({ folder }: TestBed, bytes: Uint8Array): string {
  const file = path.join(folder, `${randomUUID()}.zip`);
  fs.writeFileSync(file, bytes);
  return file;
}

export async function exportPackage(
  bed: TestBed,
  batch: Batch,
  options?: PackageOptions,
): Promise<{ file: string; files: Files }> {
  const bytes = await buffer(exportBatch(bed.engine, batch, "zip", options));
  return { file: save(bed, bytes), files: unpack(bytes) };
}

/** Zips the files with some of them edited, or left out for null. A forger also renews the manifest. */
export function repack(
  bed: TestBed,
  given: Files,
  edits: Record<string, ((text: string) => string) | null>,
  { isForged = true, folder = "package/" } = {},
): string {
  const files = { ...given };
  for (const [name, edit] of Object.entries(edits)) {
    if (edit) files[name] = Buffer.from(edit(files[name]?.toString() ?? ""));
    else delete files[name];
    if (edit && given[name]?.equals(files[name]!)) throw new Error(`The edit left ${name} as it was.`);
  }
  const lines = Object.entries(files)
    .filter(([name]) => name !== "manifest.sha256")
    .map(([name, bytes]) => `${createHash("sha256").update(bytes).digest("hex")}  ${name}\n`);
  if (isForged) files["manifest.sha256"] = Buffer.from(lines.join(""));
  const named = Object.entries(files).map(([name, bytes]) => [folder + name, bytes] as const);
  return save(bed, zipSync(Object.fromEntries(named), { level: 1 }));
}
