/** In these scripts any letter may start a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const TOKEN = new RegExp(String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+|\S`, "gu");
const IGNORED = /^[\p{Quotation_Mark}`*_#>~[\]\\•-]$/u;

/** Words and punctuation, without letter case, quotation marks and the marks of Markdown. */
function listTokens(text: string): string[] {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\]\([^()\s]*\)/g, "");
  return (plain.match(TOKEN) ?? []).filter((token) => !IGNORED.test(token));
}

/** Spacing may differ, but a quotation starts and ends with a whole word. Punctuation around it is its own. */
export function isQuotedFrom(turn: string, quotation: string): boolean {
  const [said, quoted] = [listTokens(turn), listTokens(quotation)];
  const isWord = (token: string): boolean => /[\p{L}\p{N}]/u.test(token);
  if (!quoted.some(isWord)) return false;
  const wanted = quoted.slice(quoted.findIndex(isWord), quoted.findLastIndex(isWord) + 1).join("");
  let length = 0;
  const [text, edges] = [said.join(""), new Set([0, ...said.map((token) => (length += token.length))])];
  return [...edges].some((edge) => edges.has(edge + wanted.length) && text.startsWith(wanted, edge));
}
