import MiniSearch from "minisearch";
import QuickLRU from "quick-lru";
import { stemmer } from "stemmer";
import { getOrCreate, sortedBy } from "@/lib/base/collections";
import { needsSegmenter, splitAtSpaces, splitWithSegmenter } from "./keywords";
import { KEYWORD_VERSION, type KeywordVersion } from "./retrieval";
import { yieldingToEventLoop } from "./yield-to-event-loop";

export interface WeightedText {
  text: string;
  weight: number;
}

/** Gives the positions of the best texts for a query, best first. */
export type KeywordIndex = (query: readonly WeightedText[], count: number) => number[];

type Hits = { position: number; score: number }[];

const [SCORES_KEPT, TEXTS_KEPT, WORDS_KEPT] = [500_000, 100, 5000];

/**
 * Okapi BM25 over stemmed words. Version 1 splits words only at spaces, and pads the results up to `count` with texts
 * that match nothing. Version 2 leaves those texts out, unless `count` has room for every text.
 */
export async function buildKeywordIndex(
  texts: readonly string[],
  version: KeywordVersion = KEYWORD_VERSION,
): Promise<KeywordIndex> {
  // The splitter is chosen by the texts, so that a query in another script cannot change how English is split.
  const wordsOf = version > 1 && texts.some(needsSegmenter) ? splitWithSegmenter : splitAtSpaces;
  const stems = new Map<string, string>();
  const index = new MiniSearch({
    fields: ["text"],
    tokenize: (text) => wordsOf(text).map((word) => getOrCreate(stems, word, () => stemmer(word))),
    searchOptions: { bm25: { k: 1.2, b: 0.75, d: 0 }, tokenize: (term) => [term] },
  });
  for await (const [id, text] of yieldingToEventLoop(texts.entries())) index.add({ id, text });

  // Each query of a debate repeats the earlier ones, so the scores of terms and of whole texts are cached.
  const maxSize = Math.max(8, Math.floor(SCORES_KEPT / texts.length));
  const ofTexts = new QuickLRU<string, Float64Array>({ maxSize: Math.min(maxSize, TEXTS_KEPT) });
  const ofTerms = new Map<string, Hits>();
  const ofWords = new Map<string, Hits>();

  // One search for each term: MiniSearch multiplies a longer query's score by the number of terms matched.
  function findHits(word: string): Hits {
    const term = stemmer(word);
    return getOrCreate(ofTerms, term, () =>
      index.search(term).map(({ id, score }) => ({ position: id as number, score })),
    );
  }

  function computeScores(text: string): Float64Array {
    if (ofWords.size > WORDS_KEPT) for (const kept of [ofWords, ofTerms]) kept.clear();
    const terms = new Set<Hits>();
    for (const word of wordsOf(text)) terms.add(ofWords.get(word) ?? getOrCreate(ofWords, word, () => findHits(word)));
    const scores = new Float64Array(texts.length);
    for (const hits of terms)
      for (const { position, score } of hits) scores[position] = (scores[position] ?? 0) + score;
    return scores;
  }

  return (query, count) => {
    const parts = query.map(({ text, weight }) => ({
      weight,
      scores: getOrCreate(ofTexts, text, () => computeScores(text)),
    }));
    const totalAt = (position: number): number =>
      parts.reduce((total, { weight, scores }) => total + weight * (scores[position] ?? 0), 0);
    const best = sortedBy([...texts.keys()], (position) => -totalAt(position)).slice(0, count);
    return version === 1 || texts.length <= count ? best : best.filter((position) => totalAt(position) > 0);
  };
}
