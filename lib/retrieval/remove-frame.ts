// What surrounds a text would be retrieved as if it were part of it.

export interface NotedText {
  text: string;
  /** Tells the user what was left out. */
  note?: string;
}

const FRONT_MATTER =
  /^(?:---[ \t]*\n(?=(?:#.*\n|\n){0,9}[\w-]+:\s)[^]{1,20000}?\n(?:---|\.\.\.)|\+\+\+\n[^]{1,20000}?\n\+\+\+)[ \t]*(?:\n|$)/;

/** In Markdown that was made from HTML, each star is escaped. */
const STARS = String.raw`(?:\\?\*){3} ?`;
const MARKER = String.raw`OF TH(?:E|IS) PROJECT GUTENBERG[^]{0,400}?${STARS}`;
const START = new RegExp(String.raw`^ {0,9}${STARS}START ${MARKER}|^\\?\*END\\?\* ?THE SMALL PRINT!.*`, "gim");
const END = new RegExp(
  String.raw`^ {0,9}(?:${STARS}END ${MARKER}|End of (?:the |this )?Project Gutenberg(?:['’]s| E-?(?:book|text)))`,
  "im",
);
const CREDITS = /^\s*(?:Produced|E-?text prepared) by [^]{1,600}?\n *\n/;
/** The licence has about 19,000 characters. A longer stretch is a text that only quotes the marker. */
const LONGEST_FRAME = 30_000;

export function removeFrontMatter(markdown: string): NotedText {
  const text = markdown.replace(FRONT_MATTER, "").trim();
  return text === markdown ? { text } : { text, note: "Its front matter was left out." };
}

/** Keeps what stands between Project Gutenberg's markers, in a file of one book or of several. */
export function removeGutenbergFrame(framed: string): NotedText {
  const [opening = "", ...books] = framed.split(START);
  const hasHeader = books.length > 0 && opening.length <= LONGEST_FRAME && !END.test(opening);
  const text = [...(hasHeader ? [] : [opening]), ...books.map((book) => book.replace(CREDITS, ""))]
    .map((book) => {
      const end = book.search(END);
      return (end >= 0 && book.length - end <= LONGEST_FRAME ? book.slice(0, end) : book).trim();
    })
    .join("\n\n")
    .trim();
  return text === framed ? { text } : { text, note: "Project Gutenberg’s header and licence were left out." };
}
