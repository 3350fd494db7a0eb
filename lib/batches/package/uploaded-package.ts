import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { InputError } from "@/lib/base/input-error";
import { LARGEST_PACKAGE_BYTES, PACKAGE_TOO_LARGE } from "./open-zip";

async function* limitSize(upload: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const piece of upload) {
    if ((size += piece.length) > LARGEST_PACKAGE_BYTES) throw InputError.at("", PACKAGE_TOO_LARGE);
    yield piece;
  }
}

/** A zip file is read from its end, so an upload waits in a private temporary folder. */
export async function withUploadedPackage<Value>(
  upload: AsyncIterable<Uint8Array>,
  work: (file: string) => Promise<Value>,
): Promise<Value> {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), "equipoise-"));
  try {
    const file = path.join(folder, "package.zip");
    await fs.writeFile(file, limitSize(upload));
    return await work(file);
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}
