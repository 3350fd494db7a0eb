import { measureText, wordSegmenter } from "./scripts";

export interface Span {
  /** The span's offset in the whole text. */
  start: number;
  text: string;
}

const LONGEST_SPAN = 576;
/** The segmenter copies its whole input for each sentence, so it is given a little at a time. */
const WINDOW = 3000;

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
/** The segmenter ends a sentence at every line break, which is right only before a row of a list or a table. */
const HARD_BREAK = /\r(?=\n)|[\r\n](?![ \t]{0,12}(?:[-*+] |\d{1,3}[.)] |\|))/g;
const RUN_THAT_FITS = new RegExp(`[^]{1,${LONGEST_SPAN}}(?:\\s{1,80}|$)|[^]{${LONGEST_SPAN}}`, "gu");
const WORD_THAT_FITS = /[^]{1,80}/gu;

/** Runs of lines between blank ones, trimmed. A line that `standsAlone` is a block of its own. */
export function* splitBlocks(text: string, standsAlone: (line: string) => boolean): Generator<Span> {
  let [start, end] = [0, 0];
  for (const { 0: line, 1: content = "", index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const isBlank = line.trim() === "";
    if (isBlank || standsAlone(content)) {
      if (end > start) yield { start, text: text.slice(start, end) };
      if (!isBlank) yield { start: index, text: content.trimEnd() };
      start = end;
    } else {
      if (end === start) start = index + content.length - content.trimStart().length;
      end = index + content.trimEnd().length;
    }
  }
}

function cutToFit(sentence: string): string[] {
  const size = measureText(sentence);
  if (size === sentence.length || size <= LONGEST_SPAN) return sentence.match(RUN_THAT_FITS) ?? [];
  const runs: string[] = [];
  let room = 0;
  for (const { segment } of wordSegmenter.segment(sentence)) {
    for (const word of segment.match(WORD_THAT_FITS) ?? []) {
      const needed = measureText(word);
      if (needed > room) {
        runs.push("");
        room = LONGEST_SPAN;
      }
      runs[runs.length - 1] += word;
      room -= needed;
    }
  }
  return runs;
}

/** Splits a block into sentences, each with its trailing space. A very long sentence is cut between words. */
export function* splitSentences({ start, text }: Span): Generator<Span> {
  for (let done = 0; done < text.length;) {
    const isLastWindow = done + WINDOW >= text.length;
    const window = text.slice(done, done + WINDOW).replace(HARD_BREAK, " ");
    const runs = Array.from(segmenter.segment(window), ({ segment }) => cutToFit(segment)).flat();
    for (const { length } of isLastWindow ? runs : runs.slice(0, -1)) {
      yield { start: start + done, text: text.slice(done, done + length) };
      done += length;
    }
  }
}
