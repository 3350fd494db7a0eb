/** Hebrew, Arabic and the scripts between them in Unicode, as the inside of a character class. */
const RTL = String.raw`\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc`;
const HAS_RTL = new RegExp(`[${RTL}]`);
/** A lone letter, as in the id P3, is no word. */
const WORD = new RegExp(String.raw`([${RTL}]+)|(?:(?![${RTL}])\p{L}){2,}`, "gu");
const LONGEST_COUNTED = 10_000;

export function hasRightToLeft(text: string): boolean {
  return HAS_RTL.test(text);
}

/** The direction of most of the words. `dir="auto"` goes by the first letter, and many a turn begins with a patient's id. */
export function findDirection(text: string): "ltr" | "rtl" {
  if (!hasRightToLeft(text)) return "ltr";
  let lead = 0;
  for (const [, rightToLeft] of text.slice(0, LONGEST_COUNTED).matchAll(WORD)) lead += rightToLeft ? 1 : -1;
  return lead > 0 ? "rtl" : "ltr";
}

export interface Stretch {
  text: string;
  isRightToLeft: boolean;
}

/** Each line with its own line break and direction, for what a person wrote. */
export function splitLines(text: string): Stretch[] {
  return text.split(/(?<=\n)/).map((line) => ({ text: line, isRightToLeft: findDirection(line) === "rtl" }));
}

const QUOTED = /(?<=“)([^“”]+)(?=”)/;
/** A name runs on until punctuation or a word in lower case. */
const NAME = new RegExp(
  `([${RTL}](?:${[
    String.raw`[^\s.,:;?!()[\]“”"’'·…/=]`,
    String.raw`(?: [-–])? (?=[${RTL}\dA-Z])`,
    // The punctuation of a number, of an abbreviation, and of an initial.
    String.raw`(?<=\d)[.,:/](?=\d)`,
    `["'](?=[${RTL}])`,
    String.raw`(?<=(?:^|\s)[${RTL}])\.(?= [${RTL}])`,
  ].join("|")}){0,300})`,
);
const STARTS_RIGHT_TO_LEFT = new RegExp(String.raw`^(?:\P{L}|[A-Z](?=\d))*[${RTL}]`, "u");
/** A word in lower case, or a signed number. */
const OUR_WORDING = /(?<![\w-])[a-z]|[−+]\d/;

/** True for a name or a sentence that has no wording of ours around it. */
function isWhollyRightToLeft(text: string): boolean {
  const unquoted = text.replace(new RegExp(QUOTED, "g"), "");
  const isOurs = OUR_WORDING.test(unquoted) && !/\p{Sentence_Terminal}$/u.test(unquoted);
  return !isOurs && STARTS_RIGHT_TO_LEFT.test(unquoted) && findDirection(unquoted) === "rtl";
}

/**
 * Finds the right-to-left names in an English sentence. Unless each is isolated, it draws the next number or name to
 * its wrong side. They are found as the sentence is shown, so that data files hold no invisible characters.
 */
export function splitNames(text: string): Stretch[] {
  if (!hasRightToLeft(text)) return [{ text, isRightToLeft: false }];
  if (isWhollyRightToLeft(text)) return [{ text, isRightToLeft: true }];
  return text.split(QUOTED).flatMap((piece, index) => {
    if (index % 2 === 1 && findDirection(piece) === "rtl") return { text: piece, isRightToLeft: true };
    return piece.split(NAME).map((part, place) => ({ text: part, isRightToLeft: place % 2 === 1 }));
  });
}

export const ISOLATE = { start: "\u2067", end: "\u2069" };

/** Isolates the names by invisible characters, where `<bdi>` is not allowed, as in SVG. */
export function isolateNames(sentence: string): string {
  return splitNames(sentence)
    .map(({ text, isRightToLeft }) => (isRightToLeft ? ISOLATE.start + text + ISOLATE.end : text))
    .join("");
}

/** Does what `<bdi>` would in an option, whose label is a name and no sentence. */
export function isolateLabel(label: string): string {
  return hasRightToLeft(label) ? `\u2068${label}${ISOLATE.end}` : label;
}
