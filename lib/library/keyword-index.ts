import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { getOrCreate, sortedBy } from "@/lib/base/collections";
import { gently } from "./gently";

export interface WeightedText {
  text: string;
  weight: number;
}

/** Gives the positions of the best texts for a query, best first. */
export type KeywordIndex = (query: readonly WeightedText[], count: number) => number[];

// A collection can be as small as a dozen passages, too few for BM25 to learn that these words say nothing.
const STOP_WORDS = new Set(
  `about all also an and any are as at be because been but by can could did do does each for from had has have he her
  him his how if in into is it its may me more most must my no not of on one only or other our she should so some such
  than that the their them then there these they this those to us was we were what when where which while who will
  with would you your`.split(/\s+/),
);

function termsOf(text: string, stems = new Map<string, string>()): string[] {
  const words = text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map((word) => getOrCreate(stems, word, () => stemmer(word)));
}

export function sharesKeyword(query: string, text: string): boolean {
  const terms = new Set(termsOf(text));
  return termsOf(query).some((term) => terms.has(term));
}

/** Okapi BM25 over stemmed words. Texts that match nothing rank last, in their own order. */
export async function buildKeywordIndex(texts: readonly string[]): Promise<KeywordIndex> {
  const stems = new Map<string, string>();
  const index = new MiniSearch({
    fields: ["text"],
    tokenize: (text) => termsOf(text, stems),
    searchOptions: { bm25: { k: 1.2, b: 0.75, d: 0 }, tokenize: (term) => [term] },
  });
  for await (const [id, text] of gently(texts.entries())) index.add({ id, text });

  return (query, count) => {
    const termWeights = new Map<string, number>();
    for (const { text, weight } of query) {
      for (const term of new Set(termsOf(text))) termWeights.set(term, (termWeights.get(term) ?? 0) + weight);
    }
    // One search for each term: MiniSearch multiplies a longer query's score by the number of terms matched.
    const scores = new Map<unknown, number>();
    for (const [term, weight] of termWeights) {
      for (const hit of index.search(term)) scores.set(hit.id, (scores.get(hit.id) ?? 0) + weight * hit.score);
    }
    return sortedBy([...texts.keys()], (position) => -(scores.get(position) ?? 0)).slice(0, count);
  };
}
