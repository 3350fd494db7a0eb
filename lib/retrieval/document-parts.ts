import { PDF_PAGES_PER_PART } from "./links";
import type { PagedText } from "./page-layout";

const CHARACTERS_PER_PART = 40_000;
const [SHORTEST_WRAPPED, LONGEST_WRAPPED] = [55, 100];

export interface DocumentPart {
  parts: number;
  /** `page` is null in a text that has no pages. */
  stretches: { page: number | null; text: string }[];
}

/** The first break between paragraphs, lines or words that comes soon after a place. */
function breakAfter(text: string, place: number): number {
  if (place === 0) return 0;
  const ahead = text.slice(place, place + CHARACTERS_PER_PART / 10);
  const found = ["\n\n", "\n", " "].map((gap) => ahead.indexOf(gap)).find((index) => index >= 0);
  return place + (found ?? (ahead.slice(0, 2).isWellFormed() ? 0 : 1));
}

/** The part of a document that one web page shows. `part` counts from 1. */
export function cutPart({ text, pageStarts }: PagedText, part: number): DocumentPart {
  if (pageStarts.length === 0) {
    const parts = Math.max(1, Math.round(text.length / CHARACTERS_PER_PART));
    const end = part >= parts ? text.length : breakAfter(text, part * CHARACTERS_PER_PART);
    const stretch = { page: null, text: text.slice(breakAfter(text, (part - 1) * CHARACTERS_PER_PART), end) };
    return { parts, stretches: part > parts ? [] : [stretch] };
  }
  const before = (part - 1) * PDF_PAGES_PER_PART;
  return {
    parts: Math.ceil(pageStarts.length / PDF_PAGES_PER_PART),
    stretches: pageStarts.slice(before, before + PDF_PAGES_PER_PART).map((start, index) => ({
      page: before + index + 1,
      text: text.slice(start, pageStarts[before + index + 1]).trim(),
    })),
  };
}

/** Whether a line ends only because the file was wrapped to a width, unlike a title, a verse or a list's item. */
function isWrapped(line: string, next: string): boolean {
  if (line.length < SHORTEST_WRAPPED || /^([-*•]|\d{1,3}[.)]) /.test(next)) return false;
  return line.length <= LONGEST_WRAPPED || /^\p{Ll}/u.test(next);
}

/** A plain text's paragraphs, with only the line breaks that were meant. */
export function splitParagraphs(text: string): string[] {
  return text
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) => {
      const lines = paragraph.split("\n").map((line) => line.trim());
      return lines
        .map((line, index) => line + (isWrapped(line, lines[index + 1] ?? "") ? " " : "\n"))
        .join("")
        .trim();
    });
}
