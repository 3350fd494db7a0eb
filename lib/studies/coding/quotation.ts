/** Drops spacing, letter case, quotation marks and the marks of Markdown. */
function normalise(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\]\([^()\s]*\)/g, "")
    .replace(/[\s\p{Quotation_Mark}`*_#>~[\]\\•-]/gu, "");
}

/** A quotation may stop in mid-sentence with a full stop or an ellipsis of its own. */
export function isQuotedFrom(turn: string, quotation: string): boolean {
  const letters = [...normalise(quotation)];
  const isWritten = (letter: string): boolean => /[\p{L}\p{N}]/u.test(letter);
  if (!letters.some(isWritten)) return false;
  const wanted = letters.slice(letters.findIndex(isWritten), letters.findLastIndex(isWritten) + 1).join("");
  return normalise(turn).includes(wanted);
}
