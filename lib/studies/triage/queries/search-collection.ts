import { itemAt } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import type { Engine } from "@/lib/engine/engine";
import { TrialCaller } from "@/lib/engine/trial-caller";
import { splitCollection } from "@/lib/retrieval/collection-passages";
import { documentHref } from "@/lib/retrieval/links";
import type { Passage } from "@/lib/retrieval/passages";
import { BM25 } from "@/lib/retrieval/retrieval";
import { searchPassages } from "@/lib/retrieval/search-passages";
import { loadCollection } from "@/lib/store/collections";
import { findCollection } from "./collection-list";

export interface SearchResult {
  query: string;
  retrieval: string;
  /** How many passages the collection has. */
  searched: number;
  calls: number;
  found: { passage: Passage; href: string }[];
}

export function checkRetrieval({ models }: Pick<Engine, "models">, retrieval: string): void {
  const problem = retrieval === BM25 ? null : models.findEmbeddingProblem(retrieval);
  if (problem) throw InputError.at("retrieval", problem);
}

/** The passages that an agent would be given if `query` were all that had been said in a debate. */
export async function searchCollection(
  engine: Engine,
  { collection, query, retrieval }: Record<"collection" | "query" | "retrieval", string>,
): Promise<SearchResult> {
  const { db } = engine.database;
  checkRetrieval(engine, retrieval);
  const sources = await loadCollection(db, collection);
  if (!sources) throw InputError.at("", `The collection "${collection}" has been deleted.`);
  const ids = new Map((await findCollection(db, collection))?.documents.map(({ title, id }) => [title, id]));
  const passages = await splitCollection(sources);
  const caller = new TrialCaller(engine);
  const positions = await searchPassages({ passages, retrieval, query: [{ text: query, weight: 1 }] }, caller.embed);
  const found = positions
    .map((position) => itemAt(passages, position))
    .map((passage) => ({
      passage,
      href: documentHref(collection, ids.get(passage.source) ?? "", passage.pages?.[0]),
    }));
  return { query, retrieval, searched: passages.length, calls: caller.embeddingCalls, found };
}
