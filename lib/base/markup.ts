const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For text and attribute values in HTML and SVG. Characters that XML forbids become spaces. */
export function escapeMarkup(text: string): string {
  return text
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\uFFFE\uFFFF]/gu, " ")
    .replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

export function unescapeMarkup(markup: string): string {
  const characters = new Map(Object.entries(ENTITIES).map(([character, entity]) => [entity, character]));
  return markup.replace(/&\w+;/g, (entity) => characters.get(entity) ?? entity);
}
