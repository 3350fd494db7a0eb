// The parser's time grows with the square of a paragraph's marks, of a table's cells and of a list's items. A clock
// would judge one text differently from one view to the next, so the work is estimated from the text alone.
// `bench/slow-markdown.ts` searches for the slowest texts that these limits let through.

const LONGEST_TEXT = 100_000;
const MOST_LINES = 2000;
const MOST_MARKS = 4000;
/** How many marks a list item or a level of blockquote counts as. */
const CONTAINER_WEIGHT = 6;
export const DEEPEST_NESTING = 30;
/** From each mark, the parser may read to the end of its block. This bounds the sum of those distances. */
const MOST_WORK = 5_000_000;
/** The cost of a line, in characters: the parser pads short table rows with cells, and makes a token of each line. */
const LINE_WORK = 100;

const MARK = /\*\*|[*_~`[\]<>\\&|@!]/g;
const ADDRESS = /(?:www\.|:\/\/)[^ \t]*/gi;
/** At each of these characters in a URL, the parser looks ahead to see whether the URL has ended. */
const MAY_END_ADDRESS = /["'),.:;?]/g;
const CONTAINER = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=\s|$)|\[\^[^\]]{1,999}\]:)/gy;
const BULLET = /^ {0,3}[-+*] +[^ \t]/;
const NUMBER = /^\d{1,9}[.)] +[^ \t]/;
const BLANK = /^[ \t]*$/;
const OPENING_FENCE = /^`{3,}(?=[^`]*$)/;
const CLOSING_FENCE = /^ {0,3}(`{3,})[ \t]*$/;
/** After a line that matches this, what looks like an opening fence may be inside HTML, or close another fence. */
const HIDES_FENCES = /^ {0,3}(?:<|~~~)|^ {1,3}```/;

/** Blanks the lines that are certainly inside a fenced code block, since marks there cost the parser nothing. */
function blankCode(lines: string[]): string[] {
  let fence = 0;
  let isSure = true;
  return lines.map((line) => {
    if (fence > 0) {
      if ((CLOSING_FENCE.exec(line)?.[1]?.length ?? 0) >= fence) fence = 0;
      return "";
    }
    isSure &&= !HIDES_FENCES.test(line);
    fence = isSure ? (OPENING_FENCE.exec(line)?.[0].length ?? 0) : 0;
    return line;
  });
}

function countMarks(line: string): number {
  const addresses = line.match(ADDRESS)?.join() ?? "";
  return (line.match(MARK)?.length ?? 0) + (addresses.match(MAY_END_ADDRESS)?.length ?? 0);
}

export function isTooCostly(markdown: string): boolean {
  if (markdown.length > LONGEST_TEXT) return true;
  const lines = markdown.split(/\r\n?|\n/);
  if (lines.length > MOST_LINES) return true;
  let block = { marks: 0, length: 0 };
  let [work, allMarks] = [0, 0];
  let mayNumber = true;
  for (const line of blankCode(lines)) {
    const containers = line.match(CONTAINER)?.length ?? 0;
    const isBlank = BLANK.test(line);
    // A numbered line starts a list item only where it cannot be the continuation of a paragraph.
    mayNumber = isBlank || (mayNumber && NUMBER.test(line));
    if (mayNumber || BULLET.test(line)) {
      work += block.marks * block.length;
      block = { marks: 0, length: 0 };
    }
    const marks = containers * CONTAINER_WEIGHT + countMarks(line);
    block = { marks: block.marks + marks, length: block.length + line.length + LINE_WORK };
    allMarks += marks;
    if (containers > DEEPEST_NESTING || allMarks > MOST_MARKS || work + block.marks * block.length > MOST_WORK)
      return true;
  }
  return false;
}
