import { UNSPACED, wordSegmenter } from "./scripts";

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

export function splitAtSpaces(text: string): string[] {
  return (text.toLowerCase().match(/\p{L}{2,}/gu) ?? []).filter((word) => !STOP_WORDS.has(word));
}

export function splitWithSegmenter(text: string): string[] {
  const plain = text.replace(VARIANTS, (run) => run.normalize("NFKC")).replace(WRAPPED_LINE, "");
  const words: string[] = [];
  for (const [run, unspaced] of plain.toLowerCase().matchAll(RUN)) {
    if (!unspaced) words.push(run);
    else for (const { segment, isWordLike } of wordSegmenter.segment(run)) if (isWordLike) words.push(segment);
  }
  return words.filter((word) => !STOP_WORDS.has(word) && !UNSPACED_STOP_WORDS.has(word) && !ONE_HIRAGANA.test(word));
}
