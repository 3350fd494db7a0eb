import type { TranscriptPart } from "@/lib/study-kit/transcript";
import { splitPieces, type Piece } from "./marks";
import { matchesIn, type Search } from "./search";
import type { Span } from "./words";

export interface Snippet extends Omit<TranscriptPart, "text"> {
  pieces: Piece[];
}

export interface Snippets {
  shown: Snippet[];
  /** True if more turns match than are shown. */
  hasMore: boolean;
}

const MOST_SHOWN = 2;
const BEFORE = 70;
const AFTER = 130;

/** Strips Markdown syntax by regex, since parsing a page of snippets would take longer than the search. */
function withoutMarks(markdown: string): string {
  return markdown.replace(/\n[ \t]*[-*+] /g, " • ").replace(
    // The first group matches asterisks that mean multiplication, which are kept.
    /((?<=[\w)%])\*+(?=[\w(]))|(?:^|(?<=\n))#{1,6} |(?<=\n)>+ |`+|\*{2,}|(?<![\w ])\*|\*(?![\w ])|(?<= )\*(?=\p{L})|(?<=\p{L})\*(?= )/gu,
    "$1",
  );
}

function cutExcerpt(text: string, matches: Span[]): Piece[] {
  const { start, end } = matches[0] ?? { start: 0, end: 0 };
  const brokenStart = start > BEFORE ? (/^\S{0,20}\s/.exec(text.slice(start - BEFORE, start))?.[0].length ?? 0) : 0;
  const from = Math.max(0, start - BEFORE) + brokenStart;
  const to = end + AFTER + (/^\S{0,20}(?=\s|$)/.exec(text.slice(end + AFTER))?.[0].length ?? 0);
  const marks = matches.filter((span) => span.start < to).map((span) => ({ ...span, kind: "match" as const }));
  const ellipsis = (isCut: boolean): Piece[] => (isCut ? [{ text: "…", kinds: [] }] : []);
  return [
    ...ellipsis(from > 0),
    ...splitPieces(text.slice(from, to).toWellFormed(), marks, from),
    ...ellipsis(to < text.length),
  ];
}

/** The first turns that match, each cut down to the words around its first match. */
export function cutSnippets(parts: TranscriptPart[], search: Search): Snippets {
  const shown: Snippet[] = [];
  for (const { path, heading, text } of search.wanted.length > 0 ? parts : []) {
    const found = matchesIn(text, search);
    if (found.length === 0) continue;
    if (shown.length === MOST_SHOWN) return { shown, hasMore: true };
    const pieces = cutExcerpt(text, found).map((piece) => ({ ...piece, text: withoutMarks(piece.text) }));
    shown.push({ path, heading, pieces });
  }
  return { shown, hasMore: false };
}
