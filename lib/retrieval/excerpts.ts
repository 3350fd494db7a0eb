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
