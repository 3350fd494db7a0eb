import { z } from "zod";
import { orMissingId } from "@/lib/models/model-name";

export const BM25 = "bm25";
/** A batch keeps its original version of keyword search, since a resumed run must send the same prompts. */
export type KeywordVersion = 1 | 2;
export const KEYWORD_VERSION: KeywordVersion = 2;
export const PASSAGES_PER_TURN = 5;
/** Some servers refuse more texts in one request. */
export const TEXTS_PER_REQUEST = 32;
/** Measured on English prose, with the overlap between passages. */
const BYTES_PER_REQUEST = 19_000;

/** Keywords, or an embedding model. */
export const retrievalSchema = z
  .string()
  .trim()
  .max(300)
  .regex(/^(bm25|[A-Za-z][\w-]*:\S.*)$/, {
    error: orMissingId('Write "bm25", or a provider and the id of an embedding model, such as "ollama:all-minilm".'),
  });

export function describeRetrieval(retrieval: string): string {
  return retrieval === BM25 ? "keywords (BM25)" : `embeddings (${retrieval})`;
}

/** For a page that knows a collection's size but has not cut it into passages. */
export function roughEmbeddingCalls(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_REQUEST);
}
