// The index, the query and the highlights all use this tokeniser, so that they agree. PostgreSQL's own parser cannot
// split Chinese, treats accents by the server's locale, and drops a word's positions after its 256th use.
import QuickLRU from "quick-lru";
import { stemmer } from "stemmer";
import { getOrCreate } from "@/lib/base/collections";

export interface Span {
  start: number;
  end: number;
}

export interface Word extends Span {
  /** In lower case, without accents. */
  form: string;
  /** True if a sentence, paragraph, list item or table cell ends just before this word. */
  afterBreak: boolean;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
// In scripts without spaces, each character counts as a word, so a longer word is searched for as a phrase.
const WORD = new RegExp(String.raw`[${UNSPACED}]|\d+(?:[.,]\d+)+|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, "gu");
const BREAK = /[.!?|。！？]|\n\s*[\n*+#>-]/;
const LONGEST_WORD = 60;
/** About 35,000 words. Only a looping model says more in one turn, and each word costs an object in memory. */
const LONGEST_SEARCHED = 200_000;

function normaliseWord(word: string): string {
  const plain = /^[ -~]*$/.test(word) ? word : word.normalize("NFKD").replace(/[\u0300-\u036f\s]/g, "");
  return plain.toLowerCase().slice(0, LONGEST_WORD).toWellFormed();
}

export function splitWords(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: word, index: start } of text.slice(0, LONGEST_SEARCHED).matchAll(WORD)) {
    const form = normaliseWord(word);
    const gap = text.slice(words.at(-1)?.end ?? start, start);
    if (form) words.push({ form, start, end: start + word.length, afterBreak: gap !== " " && BREAK.test(gap) });
  }
  return words;
}

const stems = new QuickLRU<string, string>({ maxSize: 20_000 });

export function stemWord(form: string): string {
  // Porter's rules would turn "one" into "on".
  return form === "one" || form === "ones" ? "one" : getOrCreate(stems, form, () => stemmer(form));
}
