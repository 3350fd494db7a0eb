import { getOrCreate, itemAt, sortedBy } from "@/lib/base/collections";
import type { Embed } from "@/lib/study-kit/protocol";
import { buildKeywordIndex, needsSegmenter, type KeywordIndex, type WeightedText } from "./keyword-index";
import type { Passage } from "./passages";
import { BM25, KEYWORD_VERSION, PASSAGES_PER_TURN, TEXTS_PER_REQUEST, type KeywordVersion } from "./retrieval";
import { yieldingToEventLoop } from "./yield-to-event-loop";

/** Small embedding models read at most 512 tokens, and some servers refuse more. Half allows for a low estimate. */
const TOKENS_PER_EXCERPT = 256;
const TOKEN_LIKE = /[A-Za-z]{1,4}|\S/gu;

/** Overestimates, since rare words break into many tokens, and a syllable of an Asian script into several. */
function tokensIn(match: string): number {
  return match.charCodeAt(0) < 0x800 ? 1 : 2;
}

/** Cuts a text into excerpts of similar length, between words where it has any, that every embedding model can read whole. */
export function cutExcerpts(text: string): string[] {
  const matches = [...text.matchAll(TOKEN_LIKE)];
  const total = matches.reduce((count, [match]) => count + tokensIn(match), 0);
  const share = total / Math.ceil(total / TOKENS_PER_EXCERPT);
  const excerpts: string[] = [];
  let [start, tokens] = [0, 0];
  for (const { 0: match, index } of matches) {
    const startsWord = /\s/.test(text.charAt(index - 1));
    if (tokens >= share + (startsWord ? 0 : 8)) {
      excerpts.push(text.slice(start, index).trim());
      [start, tokens] = [index, 0];
    }
    tokens += tokensIn(match);
  }
  return tokens > 0 ? [...excerpts, text.slice(start).trim()] : excerpts;
}

/** Only the highest-weighted parts of a query are embedded, so that a search is always one request. */
const EMBEDDED_PARTS = 4;

interface Excerpts {
  texts: string[];
  /** For each excerpt, the index of the passage that it comes from. */
  owners: number[];
}

const keywordIndexes = new WeakMap<Passage[], Map<KeywordVersion, Promise<KeywordIndex>>>();
const segmented = new WeakMap<Passage[], boolean>();
const excerpted = new WeakMap<Passage[], Promise<Excerpts>>();

async function cutIntoExcerpts(passages: Passage[]): Promise<Excerpts> {
  const excerpts: Excerpts = { texts: [], owners: [] };
  for await (const [position, { text }] of yieldingToEventLoop(passages.entries())) {
    for (const excerpt of cutExcerpts(text)) {
      excerpts.texts.push(excerpt);
      excerpts.owners.push(position);
    }
  }
  return excerpts;
}

function excerptsOfQuery(query: readonly WeightedText[]): WeightedText[] {
  return sortedBy(query, ({ weight }) => -weight)
    .slice(0, EMBEDDED_PARTS)
    .flatMap(({ text, weight }) => {
      const excerpts = cutExcerpts(text).slice(0, TEXTS_PER_REQUEST / EMBEDDED_PARTS);
      return excerpts.map((excerpt) => ({ text: excerpt, weight: weight / excerpts.length }));
    });
}

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] ?? 0) * (b[index] ?? 0);
  return total;
}

function measureVector(vector: Float32Array): number {
  return Math.sqrt(dot(vector, vector)) || 1;
}

/** The weighted sum of the vectors, each normalised first, since not every server returns unit vectors. */
function weightedDirection(vectors: Float32Array[], parts: WeightedText[]): Float32Array {
  return vectors.reduce(
    (total, vector, index) => {
      const scale = itemAt(parts, index).weight / measureVector(vector);
      return total.map((value, axis) => value + scale * itemAt(vector, axis));
    },
    new Float32Array(itemAt(vectors, 0).length),
  );
}

export interface Search {
  passages: Passage[];
  query: readonly WeightedText[];
  /** `bm25`, or an embedding model. */
  retrieval: string;
  count?: number;
  keywordVersion?: KeywordVersion;
}

/** The segmenter's dictionaries change between Node versions, so a run must journal the results of such a search. */
export function usesSegmenter({ passages, retrieval, keywordVersion = KEYWORD_VERSION }: Search): boolean {
  if (retrieval !== BM25 || keywordVersion === 1) return false;
  return getOrCreate(segmented, passages, () => passages.some(({ text }) => needsSegmenter(text)));
}

/** The positions of the best passages, best first. By embeddings, a passage scores the cosine of its best excerpt. */
export async function searchPassages(
  { passages, query, retrieval, count = PASSAGES_PER_TURN, keywordVersion = KEYWORD_VERSION }: Search,
  embed: Embed,
): Promise<number[]> {
  if (passages.length === 0) return [];
  if (retrieval === BM25) {
    const byVersion = getOrCreate(keywordIndexes, passages, () => new Map());
    const index = getOrCreate(byVersion, keywordVersion, () =>
      buildKeywordIndex(
        passages.map(({ text }) => text),
        keywordVersion,
      ),
    );
    return (await index)(query, count);
  }
  const { texts, owners } = await getOrCreate(excerpted, passages, () => cutIntoExcerpts(passages));
  const parts = excerptsOfQuery(query);
  return embed({ model: retrieval, kept: texts, query: parts.map(({ text }) => text) }, (vectors) => {
    const direction = weightedDirection(vectors.query, parts);
    const scores = passages.map(() => -Infinity);
    for (const [index, vector] of vectors.kept.entries()) {
      const owner = itemAt(owners, index);
      scores[owner] = Math.max(itemAt(scores, owner), dot(direction, vector) / measureVector(vector));
    }
    return sortedBy([...scores.keys()], (position) => -itemAt(scores, position)).slice(0, count);
  });
}

/** How many requests would embed these passages, if none of their vectors is stored yet. */
export function countEmbeddingCalls(passages: Passage[]): number {
  return Math.ceil(passages.reduce((count, { text }) => count + cutExcerpts(text).length, 0) / TEXTS_PER_REQUEST);
}
