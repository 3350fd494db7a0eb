import QuickLRU from "quick-lru";
import { getOrCreate } from "@/lib/base/collections";
import type { ModelRequest } from "./provider";

const DENSE = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}`;
const DENSE_LETTER = new RegExp(`[${DENSE}]`, "gu");
/** Approximates pre-tokenisation: words, groups of up to three digits, and punctuation that no letter follows. */
const PIECE = new RegExp(String.raw`[[\p{L}\p{M}]--[${DENSE}]]+|\d{1,3}|[^\s\p{L}\p{M}\d]+(?!\p{L})`, "gv");

/** Two guesses at a prompt's tokens, which err on different kinds of text. */
export interface PromptSize {
  /** Four characters to a token, except in Chinese, Japanese and Korean. */
  byLength: number;
  /** Counts the matches of `PIECE`. Real token counts are somewhat higher. */
  byPieces: number;
}

// A cache, since most prompt parts repeat from call to call.
const sizes = new QuickLRU<string, PromptSize>({ maxSize: 1000 });

function measureText(text: string): PromptSize {
  const dense = text.match(DENSE_LETTER)?.length ?? 0;
  return {
    byLength: (text.length - dense) / 4 + dense * 0.65,
    byPieces: (text.match(PIECE)?.length ?? 0) + dense * 0.55,
  };
}

export function measureTexts(texts: string[]): PromptSize {
  const total = { byLength: 0, byPieces: 0 };
  for (const text of texts) {
    const { byLength, byPieces } = getOrCreate(sizes, text, () => measureText(text));
    total.byLength += byLength;
    total.byPieces += byPieces;
  }
  return total;
}

export function measurePrompt({ system, messages }: ModelRequest): PromptSize {
  return measureTexts([...system, ...messages.flatMap(({ parts }) => parts)]);
}

/** For a call with no token count from the provider. The estimate errs high, since it guards a budget. */
export function estimateTokens({ byLength, byPieces }: PromptSize): number {
  return Math.ceil(Math.max(byLength, 1.2 * byPieces));
}
