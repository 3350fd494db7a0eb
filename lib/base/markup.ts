import { hasRightToLeft, splitLines, splitNames } from "./direction";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For text and attribute values in HTML and SVG. Characters that XML forbids become spaces. */
export function escapeMarkup(text: string): string {
  return text
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\uFFFE\uFFFF]/gu, " ")
    .replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

/** Our wording as HTML, with each right-to-left name in it isolated. */
export function textHtml(sentence: string): string {
  return splitNames(sentence)
    .map(({ text, isRightToLeft }) =>
      isRightToLeft ? `<bdi dir="rtl">${escapeMarkup(text)}</bdi>` : escapeMarkup(text),
    )
    .join("");
}

/** Plain text that a person wrote as HTML, with each line in its own direction. */
export function linesHtml(lines: string): string {
  if (!hasRightToLeft(lines)) return escapeMarkup(lines);
  return splitLines(lines)
    .map(({ text, isRightToLeft }) => `<span dir="${isRightToLeft ? "rtl" : "ltr"}">${escapeMarkup(text)}</span>`)
    .join("");
}

export function unescapeMarkup(markup: string): string {
  const characters = new Map(Object.entries(ENTITIES).map(([character, entity]) => [entity, character]));
  return markup.replace(/&\w+;/g, (entity) => characters.get(entity) ?? entity);
}
