import { splitWords, type Span, type Word } from "./words";

export const LONGEST_SEARCH = 200;
export const MOST_TERMS = 12;

export interface Term {
  words: Word[];
  /** A lone word without quotation marks also finds its other forms. */
  stemmed: boolean;
}

/** A run matches when it has a term from every group of `wanted`, and none of `excluded`. */
export interface Search {
  wanted: Term[][];
  excluded: Term[];
}

export type ParsedSearch = { search: Search; fault?: undefined } | { search?: undefined; fault: string };

// Hebrew writes a quotation mark inside an abbreviation.
const PIECE = /(-?)(?:["“”]([^"“”]*)["“”]?|((?:[^\s"“”]|(?<=[א-ת])"(?=[א-ת]))+))/g;

const QUOTE_IT = "To find the word itself, put it in quotation marks.";
const MISPLACED_OR = { fault: `Put OR between two words or phrases, neither of them excluded. ${QUOTE_IT}` };
const MISPLACED_NOT = { fault: `Put NOT before a word or phrase to exclude. ${QUOTE_IT}` };

/**
 * Words, "phrases", AND, OR, and exclusion by NOT or a minus. OR binds its neighbours, so `a b OR c` wants a, and either
 * b or c. Only NOT needs capitals: whoever types `not fair` does not mean to exclude "fair".
 */
export function parseSearch(text: string): ParsedSearch {
  if (text.length > LONGEST_SEARCH)
    return { fault: `A search can have ${LONGEST_SEARCH} characters, and this has ${text.length}. Shorten it.` };
  const search: Search = { wanted: [], excluded: [] };
  let openGroup: Term[] | undefined;
  let [afterOr, afterNot] = [false, false];
  for (const { 0: piece, 1: minus, 2: quoted, 3: bare, index } of text.matchAll(PIECE)) {
    if (afterNot && (minus || piece === "NOT" || /^(or|and)$/i.test(piece))) return MISPLACED_NOT;
    if (/^and$/i.test(piece) && text.slice(0, index).trim() !== "") continue;
    if (/^or$/i.test(piece)) {
      if (!openGroup) return MISPLACED_OR;
      afterOr = true;
      continue;
    }
    if (piece === "NOT") {
      afterNot = true;
      continue;
    }
    const words = splitWords(quoted ?? bare ?? "");
    if (words.length === 0) continue;
    const term = { words, stemmed: quoted === undefined && words.length === 1 };
    if (minus || afterNot) {
      if (afterOr) return MISPLACED_OR;
      search.excluded.push(term);
      openGroup = undefined;
    } else if (afterOr) openGroup?.push(term);
    else search.wanted.push((openGroup = [term]));
    [afterOr, afterNot] = [false, false];
  }
  if (afterOr) return MISPLACED_OR;
  if (afterNot) return MISPLACED_NOT;
  const count = search.wanted.flat().length + search.excluded.length;
  if (count === 0) return { fault: "Give a word or a number to search for. Punctuation is not searched." };
  if (count > MOST_TERMS)
    return { fault: `A search can have ${MOST_TERMS} words or phrases. Put a longer passage in quotation marks.` };
  return { search };
}

function standsAt({ words: wanted, stemmed }: Term, words: Word[], at: number): boolean {
  return wanted.every(({ form, stem, afterBreak }, offset) => {
    const word = words[at + offset];
    if (!word || (offset > 0 && word.afterBreak !== afterBreak)) return false;
    return stemmed ? word.stem === stem : word.form === form;
  });
}

/** Where the wanted terms stand in a text, in order. Matches that overlap are joined. */
export function matchesIn(text: string, { wanted }: Search): Span[] {
  const words = splitWords(text);
  const terms = wanted.flat();
  const spans: Span[] = [];
  words.forEach(({ start }, at) => {
    for (const term of terms) {
      if (!standsAt(term, words, at)) continue;
      const end = words[at + term.words.length - 1]?.end ?? start;
      const last = spans.at(-1);
      if (last && start <= last.end) last.end = Math.max(last.end, end);
      else spans.push({ start, end });
    }
  });
  return spans;
}
