import QuickLRU from "quick-lru";
import { getOrCreate } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { passagesIn, type Passage, type SourceText } from "./passages";
import { yieldingToEventLoop } from "./yield-to-event-loop";

const recent = new QuickLRU<string, Promise<Passage[]>>({ maxSize: 8 });

async function split(sources: SourceText[]): Promise<Passage[]> {
  const passages: Passage[] = [];
  for (const source of sources)
    for await (const passage of yieldingToEventLoop(passagesIn(source))) passages.push(passage);
  return passages;
}

/** Cached: the same texts return the same array, so its search indexes are reused. */
export function splitCollection(sources: SourceText[]): Promise<Passage[]> {
  return getOrCreate(recent, contentHash(sources), () => split(sources));
}
