// The index, the query and the highlights all use this tokeniser, so that they agree. PostgreSQL's own parser cannot
// split Chinese, treats accents by the server's locale, and drops a word's positions after its 256th use.
import { wordSegmenter } from "@/lib/retrieval/scripts";
import { stemWord } from "./stems";

export interface Span {
  start: number;
  end: number;
}

export interface Word extends Span {
  /** In lower case, without accents or optional vowel marks. */
  form: string;
  stem: string;
  /** True if a sentence, paragraph, list item or table cell ends just before this word. */
  afterBreak: boolean;
}

/** Each of these characters counts as a word, so a longer word is a phrase, and is found inside a compound too. */
const BY_CHARACTER = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const BY_DICTIONARY = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(
  [
    `[${BY_CHARACTER}]`,
    `([${BY_DICTIONARY}]{1,2000})`,
    String.raw`\d+(?:[.,]\d+)+`,
    // Otherwise "won't" would hold a form of "win".
    "[Ww]o(?=n['’]t)",
    String.raw`(?:(?![${BY_CHARACTER}${BY_DICTIONARY}])[\p{L}\p{N}\p{M}])+`,
  ].join("|"),
  "gu",
);
const BREAK = /[\p{Sentence_Terminal}|]|\n\s*[\n*+#>-]/u;
/** Accents, the marks of Hebrew and Arabic, and the stroke that stretches an Arabic word. Thai needs its marks. */
const OPTIONAL = /(?=\p{M})[\u0300-\u036f\u0590-\u08ff\ufb1e]|[\u0640\s]/gu;
/** Arabic letters that writers and keyboards use for one another. */
const SAME_LETTERS: Record<string, string> = { ٱ: "ا", ى: "ي", ی: "ي", ک: "ك", ة: "ه" };
const LONGEST_WORD = 60;
/** About 35,000 words. Only a looping model says more in one turn, and each word costs an object in memory. */
const LONGEST_SEARCHED = 200_000;

function removeMarks(word: string): string {
  return word
    .normalize("NFKD")
    .replace(OPTIONAL, "")
    .replace(/\p{sc=Arabic}/gu, (letter) => SAME_LETTERS[letter] ?? letter);
}

function normaliseWord(word: string): string {
  const plain = /^[ -~]*$/.test(word) ? word : removeMarks(word);
  return plain.toLowerCase().slice(0, LONGEST_WORD).toWellFormed();
}

export function splitWords(text: string): Word[] {
  const words: Word[] = [];
  function add(word: string, start: number): void {
    const form = normaliseWord(word);
    if (!form) return;
    const gap = text.slice(words.at(-1)?.end ?? start, start);
    const afterBreak = gap !== " " && BREAK.test(gap);
    words.push({ form, stem: stemWord(form), start, end: start + word.length, afterBreak });
  }
  for (const { 0: run, 1: unspaced, index: start } of text.slice(0, LONGEST_SEARCHED).matchAll(WORD)) {
    if (!unspaced) add(run, start);
    else
      for (const { segment, index, isWordLike } of wordSegmenter.segment(run))
        if (isWordLike) add(segment, start + index);
  }
  return words;
}
