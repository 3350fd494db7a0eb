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

/** The same texts give the same array, and so share its indexes from one search to the next. */
export function splitCollection(sources: SourceText[]): Promise<Passage[]> {
  return getOrCreate(recent, contentHash(sources), () => split(sources));
}
