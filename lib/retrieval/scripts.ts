/** A letter of a script that puts no spaces between words, as the source of a pattern. */
export const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰﾞﾟ\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;

const UNSPACED_RUN = new RegExp(`${UNSPACED}+`, "gu");
/** A token is about 4.5 characters of English, and about 1.5 of Chinese. */
const UNSPACED_WEIGHT = 3;

/** The segmenter copies its whole input for each word, so give it a few thousand characters at most. */
export const wordSegmenter = new Intl.Segmenter("en", { granularity: "word" });

/** The length of an English text with about as many tokens. */
export function measureText(text: string): number {
  const unspaced = text.length - text.replace(UNSPACED_RUN, "").length;
  return text.length + unspaced * (UNSPACED_WEIGHT - 1);
}
