import type { TranscriptPart } from "@/lib/study-kit/transcript";
import { splitWords, stemWord, type Word } from "./words";

export interface IndexEntry {
  keys: string[];
  words: string;
  parts: TranscriptPart[];
}

type Written = Pick<Word, "form" | "afterBreak">;

export function stemKey(form: string): string {
  return `~${stemWord(form)}`;
}

/** Pairs let the index answer a phrase of two words by itself, and leave few runs to check for a longer one. */
export function pairKeys(words: Written[]): string[] {
  return words.flatMap(({ form, afterBreak }, index) =>
    index === 0 || afterBreak ? [] : `${words[index - 1]?.form}_${form}`,
  );
}

/** One line contains another just when its text contains that phrase. */
export function joinWords(words: Written[]): string {
  return ` ${words.map(({ form, afterBreak }) => (afterBreak ? `. ${form}` : form)).join(" ")} `;
}

/** Reads the Markdown as it stands: its marks are punctuation, and parsing it would cost more than all the rest. */
export function buildIndexEntry(parts: TranscriptPart[]): IndexEntry {
  const byPart = parts.map(({ text }) => splitWords(text));
  const forms = new Set(byPart.flatMap((words) => words.map(({ form }) => form)));
  return {
    keys: [...new Set([...forms, ...[...forms].map(stemKey), ...byPart.flatMap(pairKeys)])],
    words: byPart.map(joinWords).join("\n"),
    parts: parts.map(({ path, heading, text }) => ({ path, heading, text })),
  };
}
