/** A browser may refuse its storage, or have no room. The page then works without it. */
export function withStorage<Value>(
  kind: "sessionStorage" | "localStorage",
  work: (storage: Storage) => Value,
): Value | null {
  try {
    return work(window[kind]);
  } catch {
    return null;
  }
}
