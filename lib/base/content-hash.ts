import { createHash } from "node:crypto";

function withSortedKeys(value: unknown): unknown {
  if (value === null || typeof value !== "object" || value instanceof Date) return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  const sorted: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort()) {
    const inner = withSortedKeys((value as Record<string, unknown>)[key]);
    // Assigning to this key would set the prototype, and leave the value out of the hash.
    if (key === "__proto__") Object.defineProperty(sorted, key, { value: inner, enumerable: true });
    else sorted[key] = inner;
  }
  return sorted;
}

/** 128 bits of SHA-256 in hex. The order of an object's keys does not count, since the database reorders them. */
export function contentHash(value: unknown): string {
  return createHash("sha256")
    .update(JSON.stringify(withSortedKeys(value)))
    .digest("hex")
    .slice(0, 32);
}
