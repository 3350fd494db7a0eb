import { itemAt } from "@/lib/base/collections";
import { measureText } from "./scripts";
import { splitBlocks, splitSentences } from "./sentences";

export interface SourceText {
  title: string;
  /** Markdown, unless it is plain or has pages. */
  text: string;
  isPlain?: boolean;
  modelWritten: boolean;
  /** Where in the text each page of a PDF starts. */
  pageStarts?: number[];
}

export interface Passage {
  source: string;
  /** The heading that most of the passage stands under. */
  section: string | null;
  text: string;
  modelWritten: boolean;
  /** The first and last pages, counted from the first page of the PDF. */
  pages?: [number, number];
  /** From a text file, which is not Markdown. */
  isPlain?: boolean;
}

// Tokenisers differ between models, so sizes use the rule of thumb for English prose.
const CHARACTERS_PER_TOKEN = 4.5;
export const PASSAGE_CHARACTERS = 512 * CHARACTERS_PER_TOKEN;
export const OVERLAP_CHARACTERS = 64 * CHARACTERS_PER_TOKEN;

interface Piece {
  /** The offsets of the piece's first and last characters in the source. */
  place: [number, number];
  text: string;
  /** The piece's length, weighted as characters of English. */
  size: number;
  section: string | null;
  isHeading: boolean;
}

const HEADING = /^#{1,6} +(\S.{0,300})$/;
const ESCAPE = /\\([!-/:-@[-`{-~])/g;

/** Headings and sentences, each with the space that follows it. */
function* splitPieces(text: string, isMarkdown: boolean): Generator<Piece> {
  const headingIn = (line: string): string | undefined => (isMarkdown ? HEADING.exec(line)?.[1] : undefined);
  let section: string | null = null;
  for (const block of splitBlocks(text, (line) => headingIn(line) !== undefined)) {
    const heading = headingIn(block.text);
    section = heading?.replace(ESCAPE, "$1") ?? section;
    for (const { start, text: sentence } of splitSentences(block)) {
      const { length } = sentence.trimEnd();
      if (length === 0) continue;
      const endsBlock = start + sentence.length === block.start + block.text.length;
      const written = sentence.replace(/\r\n?/g, "\n") + (endsBlock ? "\n\n" : "");
      yield {
        place: [start, start + length - 1],
        text: written,
        size: measureText(written),
        section,
        isHeading: heading !== undefined,
      };
    }
  }
}

function measurePieces(pieces: Piece[]): number {
  return pieces.reduce((length, piece) => length + piece.size, 0);
}

function mainSection(pieces: Piece[]): string | null {
  const lengths = new Map<string | null, number>();
  for (const { section, text } of pieces) lengths.set(section, (lengths.get(section) ?? 0) + text.length);
  return [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}

/** The closing sentences whose length comes nearest to the overlap. */
function takeOverlap(pieces: Piece[]): Piece[] {
  const miss = (count: number): number => Math.abs(measurePieces(pieces.slice(-count)) - OVERLAP_CHARACTERS);
  let count = 1;
  while (count < pieces.length - 1 && miss(count + 1) < miss(count)) count++;
  return pieces.slice(-count);
}

function* groupPieces(pieces: Iterable<Piece>): Generator<Piece[]> {
  let group: Piece[] = [];
  let length = 0;
  for (const piece of pieces) {
    if (length + piece.size > PASSAGE_CHARACTERS) {
      // A heading belongs with the text that follows it, which the overlap carries on to.
      const end = group.findLastIndex(({ isHeading }) => !isHeading) + 1;
      yield end > 0 && measurePieces(group.slice(end)) < OVERLAP_CHARACTERS / 2 ? group.slice(0, end) : group;
      group = takeOverlap(group);
      length = measurePieces(group);
    }
    group.push(piece);
    length += piece.size;
  }
  if (group.length > 0) yield group;
}

/** The page at an offset, counted from 1. An empty page starts where the next does, so it is never returned. */
function pageAt(pageStarts: number[], place: number): number {
  let [low, high] = [0, pageStarts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (itemAt(pageStarts, middle) <= place) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Passages of about 512 tokens that overlap by about 64, and begin and end with a whole sentence. */
export function* passagesIn({ title, text, isPlain, modelWritten, pageStarts = [] }: SourceText): Generator<Passage> {
  const hasPages = pageStarts.length > 0;
  for (const pieces of groupPieces(splitPieces(text, !hasPages && !isPlain))) {
    const [first, last] = [itemAt(pieces, 0).place[0], itemAt(pieces, pieces.length - 1).place[1]];
    yield {
      source: title,
      section: mainSection(pieces),
      text: pieces
        .map((piece) => piece.text)
        .join("")
        .trim(),
      modelWritten,
      ...(hasPages && { pages: [pageAt(pageStarts, first), pageAt(pageStarts, last)] }),
      ...(isPlain && { isPlain }),
    };
  }
}

export function splitIntoPassages(source: SourceText): Passage[] {
  return [...passagesIn(source)];
}

/** Enough to find where an overlap starts, and shorter than any overlap of a whole sentence that matters. */
const OPENING_CHARACTERS = 12;

/** A passage without the sentences that it repeats from the one before it. */
export function withoutOverlap(passages: Passage[], position: number): Passage {
  const [passage, before] = [itemAt(passages, position), passages[position - 1]];
  if (before?.source !== passage.source) return passage;
  const opening = passage.text.slice(0, OPENING_CHARACTERS);
  for (let from = before.text.indexOf(opening, 1); from > 0; from = before.text.indexOf(opening, from + 1)) {
    const overlap = before.text.slice(from);
    if (passage.text.startsWith(overlap) && overlap.length < passage.text.length)
      return { ...passage, text: passage.text.slice(overlap.length).trimStart() };
  }
  return passage;
}
