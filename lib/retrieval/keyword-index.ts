import MiniSearch from "minisearch";
import QuickLRU from "quick-lru";
import { stemmer } from "stemmer";
import { getOrCreate, sortedBy } from "@/lib/base/collections";
import { KEYWORD_VERSION, type KeywordVersion } from "./retrieval";
import { UNSPACED, wordSegmenter } from "./scripts";
import { yieldingToEventLoop } from "./yield-to-event-loop";

// A collection can be as small as a dozen passages, too few for BM25 to give common words a low weight by itself.
const STOP_WORDS = new Set(
  `about all also an and any are as at be because been but by can could did do does each for from had has have he her
  him his how if in into is it its may me more most must my no not of on one only or other our she should so some such
  than that the their them then there these they this those to us was we were what when where which while who will
  with would you your`.split(/\s+/),
);
const UNSPACED_STOP_WORDS = new Set(
  `的 了 是 在 和 与 與 也 就 都 而 及 或 这 這 那 不 有 对 對 为 為 把 被 从 從 但 之 其 一个 一個 我 你 他 她 它 我们 我們
  他们 他們 什么 什麼 です ます する した して ある いる ない こと もの これ それ この その から まで
  ที่ และ ของ ใน เป็น การ ความ ได้ มี ให้ ไม่ จะ ว่า กับ หรือ แต่ ก็ นี้`.split(/\s+/),
);
/** A single hiragana is a particle or a word ending. */
const ONE_HIRAGANA = /^\p{sc=Hiragana}$/u;

/** Matches combining marks too, since Hindi and its like write their vowels with them. */
const NEEDS_SEGMENTER = new RegExp(String.raw`${UNSPACED}|\p{L}\p{Mc}`, "u");
const RUN = new RegExp(String.raw`(${UNSPACED}{1,500})|(?:(?!${UNSPACED})[\p{L}\p{M}]){2,100}`, "gu");
const WRAPPED_LINE = new RegExp(String.raw`(?<=${UNSPACED})\n(?=${UNSPACED})`, "gu");
/** Full-width Latin, half-width kana, and the radicals that some PDFs give for common characters. */
const VARIANTS = /[\u2f00-\u2fdf\uff00-\uffef]+/g;

export function needsSegmenter(text: string): boolean {
  return NEEDS_SEGMENTER.test(text);
}

// Both splitters return a text's words in lower case, without stop words.

function splitAtSpaces(text: string): string[] {
  return (text.toLowerCase().match(/\p{L}{2,}/gu) ?? []).filter((word) => !STOP_WORDS.has(word));
}

function splitWithSegmenter(text: string): string[] {
  const plain = text.replace(VARIANTS, (run) => run.normalize("NFKC")).replace(WRAPPED_LINE, "");
  const words: string[] = [];
  for (const [run, unspaced] of plain.toLowerCase().matchAll(RUN)) {
    if (!unspaced) words.push(run);
    else for (const { segment, isWordLike } of wordSegmenter.segment(run)) if (isWordLike) words.push(segment);
  }
  return words.filter((word) => !STOP_WORDS.has(word) && !UNSPACED_STOP_WORDS.has(word) && !ONE_HIRAGANA.test(word));
}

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
