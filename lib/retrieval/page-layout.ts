import { groupBy, itemAt } from "@/lib/base/collections";
import { createWordJoiner } from "./broken-words";
import { UNSPACED } from "./scripts";

/** A line of a page, with its place and type size in points. `y` is 0 at the top, and falls down the page. */
export interface Line {
  text: string;
  x: number;
  y: number;
  size: number;
}

export interface PagedText {
  text: string;
  pageStarts: number[];
}

const LONGEST_HEADER = 140;
/** In points from the top of the page. Below this, a numbered line may be a footnote and not a header. */
const HEADER_DEPTH = 150;
const FEWEST_REPEATS = 3;
const PAGE_NUMBER = /^[\s[(–—-]*(\d{1,5}|(?=[ivxl])l?x{0,3}(ix|iv|v?i{0,3}))[\s\])–—-]*$/;
const ENDS_SENTENCE = /[.!?:。！？：]["'”’)\]」』）]?\d{0,3}$/;
/** A character of a script without spaces, or full-width punctuation. Lines of such scripts may break inside a word. */
const UNSPACED_EDGE = String.raw`(?:${UNSPACED}|[\u3001-\u303f\uff01-\uff60])`;
const [ENDS_UNSPACED, STARTS_UNSPACED] = [new RegExp(`${UNSPACED_EDGE}$`, "u"), new RegExp(`^${UNSPACED_EDGE}`, "u")];

/** The usual distance between lines, in type sizes. */
function usualLeading(pages: Line[][]): number {
  const leadings = pages
    .flatMap((lines) => lines.slice(1).map((line, index) => (itemAt(lines, index).y - line.y) / line.size))
    .filter((leading) => leading > 0.8 && leading < 2.6)
    .sort((a, b) => a - b);
  return leadings[Math.floor(leadings.length / 3)] ?? 1.2;
}

function isApart(a: Line, b: Line, leading: number): boolean {
  return Math.abs(a.y - b.y) > 1.3 * leading * Math.min(a.size, b.size);
}

/** The short lines at the top and the foot of a page that stand apart from the rest. */
function marginLines(lines: Line[], leading: number): Line[] {
  const rising = lines.toSorted((a, b) => a.y - b.y);
  const atEdge = (ordered: Line[]): Line[] => {
    const count = ordered.slice(0, 3).findIndex((line, index) => {
      const next = ordered[index + 1];
      return !next || isApart(line, next, leading);
    });
    const edge = ordered.slice(0, count + 1);
    // Several lines together are a paragraph, unless they are side by side.
    return edge.every(({ y, size, text }) => Math.abs(y - itemAt(edge, 0).y) < size && text.length <= LONGEST_HEADER)
      ? edge
      : [];
  };
  return [...new Set([...atEdge(rising), ...atEdge(rising.toReversed())])];
}

function measureHeight({ y }: Line): number {
  return Math.round(y / 4);
}

/** Removes page numbers, and the headers and footers that repeat at one height with only their numbers changed. */
function withoutRunningLines(pages: Line[][], leading: number): Line[][] {
  const candidates = pages.flatMap((lines) =>
    marginLines(lines, leading).map((line) => {
      // If a line is alone on its page, its numbers count: the line is then body text, not a header.
      const wording = lines.length === 1 ? line.text : line.text.replace(/\d+/g, "#");
      return { line, key: `${measureHeight(line)} ${wording}` };
    }),
  );
  const alike = [...groupBy(candidates, ({ key }) => key).values()];
  const running = new Set(
    alike.flatMap((group) => (group.length >= FEWEST_REPEATS ? group.map(({ line }) => line) : [])),
  );
  const headerHeights = new Set([...running].filter(({ y }) => y > -HEADER_DEPTH).map(measureHeight));
  for (const { line } of candidates) {
    // A short chapter's header is not repeated, but stands where the others do and holds the page's number.
    const isRareHeader = headerHeights.has(measureHeight(line)) && /^\d+ | \d+$/.test(line.text);
    if (isRareHeader || PAGE_NUMBER.test(line.text)) running.add(line);
  }
  return pages.map((lines) => lines.filter((line) => !running.has(line)));
}

function startsParagraph(line: Line, before: Line, isSamePage: boolean, leading: number): boolean {
  if (Math.abs(line.size - before.size) > 0.15 * line.size) return true;
  if (!isSamePage || line.y > before.y) return false;
  return isApart(line, before, leading) || (line.x - before.x > line.size / 2 && ENDS_SENTENCE.test(before.text));
}

/** A book's pages as running prose: without its headers, its hard line breaks or its broken words. */
export function flowPages(printed: Line[][]): PagedText {
  const leading = usualLeading(printed);
  const lines = withoutRunningLines(printed, leading).flatMap((kept, page) => kept.map((line) => ({ ...line, page })));
  const joinWord = createWordJoiner(lines.map(({ text }) => text).join("\n"));
  const parts: string[] = [];
  const pageStarts: number[] = [];
  let length = 0;
  for (const [index, line] of lines.entries()) {
    while (pageStarts.length <= line.page) pageStarts.push(length);
    const next = lines[index + 1];
    let part = line.text;
    if (next && startsParagraph(next, line, next.page === line.page, leading)) part += "\n\n";
    else if (next && !(ENDS_UNSPACED.test(line.text.slice(-2)) && STARTS_UNSPACED.test(next.text)))
      part = joinWord(line.text, next.text) ?? `${line.text} `;
    part = part.replaceAll("\u00AD", "");
    parts.push(part);
    length += part.length;
  }
  while (pageStarts.length < printed.length) pageStarts.push(length);
  return { text: parts.join(""), pageStarts };
}

/** Returns page numbers, counted from 1. */
export function pagesWithoutText({ text, pageStarts }: PagedText): number[] {
  return pageStarts.flatMap((start, index) => (start === (pageStarts[index + 1] ?? text.length) ? index + 1 : []));
}
