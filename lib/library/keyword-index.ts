import MiniSearch from "minisearch";
import QuickLRU from "quick-lru";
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

type Hits = { position: number; score: number }[];

const [SCORES_KEPT, TEXTS_KEPT, WORDS_KEPT] = [500_000, 100, 5000];

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
}

function termsOf(text: string, stems = new Map<string, string>()): string[] {
  return wordsOf(text)
    .filter((word) => !STOP_WORDS.has(word))
    .map((word) => getOrCreate(stems, word, () => stemmer(word)));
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

  // A debate asks again with all that it asked before, so the scores of terms and of whole texts are kept.
  const maxSize = Math.max(8, Math.floor(SCORES_KEPT / texts.length));
  const ofTexts = new QuickLRU<string, Float64Array>({ maxSize: Math.min(maxSize, TEXTS_KEPT) });
  const ofTerms = new Map<string, Hits>();
  const ofWords = new Map<string, Hits>();

  // One search for each term: MiniSearch multiplies a longer query's score by the number of terms matched.
  function hitsOf(word: string): Hits {
    const [term = ""] = termsOf(word);
    return getOrCreate(ofTerms, term, () =>
      (term ? index.search(term) : []).map(({ id, score }) => ({ position: id as number, score })),
    );
  }

  function scoresOf(text: string): Float64Array {
    if (ofWords.size > WORDS_KEPT) for (const kept of [ofWords, ofTerms]) kept.clear();
    const terms = new Set<Hits>();
    for (const word of wordsOf(text)) terms.add(ofWords.get(word) ?? getOrCreate(ofWords, word, () => hitsOf(word)));
    const scores = new Float64Array(texts.length);
    for (const hits of terms)
      for (const { position, score } of hits) scores[position] = (scores[position] ?? 0) + score;
    return scores;
  }

  return (query, count) => {
    const parts = query.map(({ text, weight }) => ({
      weight,
      scores: getOrCreate(ofTexts, text, () => scoresOf(text)),
    }));
    const totalAt = (position: number): number =>
      parts.reduce((total, { weight, scores }) => total + weight * (scores[position] ?? 0), 0);
    return sortedBy([...texts.keys()], (position) => -totalAt(position)).slice(0, count);
  };
}
