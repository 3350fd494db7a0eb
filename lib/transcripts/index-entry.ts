import type { TranscriptPart } from "@/lib/study-kit/transcript";
import { splitWords, type Word } from "./words";

export interface IndexEntry {
  keys: string[];
  words: string;
  parts: TranscriptPart[];
}

type Written = Pick<Word, "form" | "afterBreak">;

export function stemKey({ stem }: Word): string {
  return `~${stem}`;
}

/** Keys for adjacent words. With them the index alone finds a two-word phrase, and narrows down a longer one. */
export function pairKeys(words: Written[]): string[] {
  return words.flatMap(({ form, afterBreak }, index) =>
    index === 0 || afterBreak ? [] : `${words[index - 1]?.form}_${form}`,
  );
}

/** Joins words so that a substring test on two joined lines is an exact phrase match. */
export function joinWords(words: Written[]): string {
  return ` ${words.map(({ form, afterBreak }) => (afterBreak ? `. ${form}` : form)).join(" ")} `;
}

/** Indexes the raw Markdown: its syntax is only punctuation, and parsing would cost more than the indexing. */
export function buildIndexEntry(parts: TranscriptPart[]): IndexEntry {
  const byPart = parts.map(({ text }) => splitWords(text));
  const byForm = new Map<string, Word>();
  for (const words of byPart) for (const word of words) byForm.set(word.form, word);
  return {
    keys: [...new Set([...byForm.keys(), ...[...byForm.values()].map(stemKey), ...byPart.flatMap(pairKeys)])],
    words: byPart.map(joinWords).join("\n"),
    parts: parts.map(({ path, heading, text }) => ({ path, heading, text })),
  };
}
