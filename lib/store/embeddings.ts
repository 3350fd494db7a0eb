import type { Db } from "./database";

function encodeVector(vector: Float32Array): Uint8Array<ArrayBuffer> {
  const view = new DataView(new ArrayBuffer(vector.byteLength));
  vector.forEach((value, axis) => view.setFloat32(axis * 4, value, true));
  return new Uint8Array(view.buffer);
}

function decodeVector(bytes: Uint8Array): Float32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new Float32Array(bytes.length / 4).map((_, axis) => view.getFloat32(axis * 4, true));
}

/** Returns the stored vectors, keyed by the hash of each text. */
export async function loadVectors(db: Db, model: string, hashes: string[]): Promise<Map<string, Float32Array>> {
  const rows = await db.embedding.findMany({ where: { model, textHash: { in: hashes } } });
  return new Map(rows.map(({ textHash, vector }) => [textHash, decodeVector(vector)]));
}

export async function addVectors(db: Db, model: string, vectors: Map<string, Float32Array>): Promise<void> {
  await db.embedding.createMany({
    data: [...vectors].map(([textHash, vector]) => ({ model, textHash, vector: encodeVector(vector) })),
    skipDuplicates: true,
  });
}
