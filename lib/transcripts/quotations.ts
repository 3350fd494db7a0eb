// Offsets in a turn count only non-whitespace characters, since the browser and the server agree on those.
import type { Span } from "./words";

export interface Quotation {
  quotation: string;
  /** Null when the note is on the whole turn. */
  start: number | null;
}

export function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, "");
}

/** Finds the occurrence of the quotation nearest to its stored offset, in case the turn now renders differently. */
function findAgain(turn: string, wanted: string, start: number): number | null {
  const [before, after] = [turn.lastIndexOf(wanted, start), turn.indexOf(wanted, start)];
  if (before < 0 && after < 0) return null;
  return before < 0 || (after >= 0 && after - start < start - before) ? after : before;
}

/** For each of a turn's texts, the stretches of it that are quoted. A quotation may run from one text into the next. */
export function quotedSpans(texts: string[], quotations: Quotation[]): Span[][] {
  const turn = withoutSpaces(texts.join(""));
  const quoted = quotations.flatMap(({ quotation, start }) => {
    const wanted = withoutSpaces(quotation);
    const from = start === null ? null : findAgain(turn, wanted, start);
    return from === null ? [] : { from, to: from + wanted.length };
  });
  let passed = 0;
  return texts.map((text) => {
    const places = Array.from(text.matchAll(/\S/g), ({ index }) => index);
    const offset = passed;
    passed += places.length;
    return quoted.flatMap(({ from, to }) => {
      const first = places[Math.max(from - offset, 0)];
      const last = places[Math.min(to - offset, places.length) - 1];
      return first === undefined || last === undefined ? [] : { start: first, end: last + 1 };
    });
  });
}
