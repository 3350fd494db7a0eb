const LONGEST_WORD = 40;
const COMPOUND = /(?<!\p{L})(\p{L}{1,40})[-‐](?=(\p{L}{1,40}))/gu;

/** If a word is broken between two lines, returns the first line ready to be joined to the second. Otherwise null. */
export type WordJoiner = (line: string, next: string) => string | null;

/** Drops the hyphen at the end of a line, unless the text has that word with a hyphen elsewhere, as with "well-being". */
export function createWordJoiner(text: string): WordJoiner {
  const compounds = new Set<string>();
  for (const [, head, tail] of text.matchAll(COMPOUND)) compounds.add(`${head}-${tail}`.toLowerCase());
  return (line, next) => {
    if (!/\p{L}[-‐\u00AD]$/u.test(line.slice(-3))) return null;
    const head = /\p{L}+$/u.exec(line.slice(-LONGEST_WORD - 1, -1))?.[0];
    const tail = /^\p{L}{1,40}/u.exec(next)?.[0];
    if (!head || !tail) return null;
    const startsName = /^\p{Lu}\p{Ll}/u.test(tail);
    return startsName || compounds.has(`${head}-${tail}`.toLowerCase()) ? line : line.slice(0, -1);
  };
}
