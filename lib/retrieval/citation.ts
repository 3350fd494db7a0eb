import type { Passage } from "./passages";

/** Says "PDF page", since a book's printed page numbers may differ from the file's. */
export function citePages([first, last]: [number, number]): string {
  return first === last ? `PDF page ${first}` : `PDF pages ${first}–${last}`;
}

export function citePassage({ source, section, pages, modelWritten }: Passage): string {
  const parts = [section, `${source}${modelWritten ? " (model-written)" : ""}`, pages && citePages(pages)];
  return parts.filter(Boolean).join(" · ");
}

/** "2, 5–9, 12", from rising numbers. */
export function listPages(pages: number[]): string {
  const runs: [number, number][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.[1] === page - 1) run[1] = page;
    else runs.push([page, page]);
  }
  return runs.map(([first, last]) => (first === last ? String(first) : `${first}–${last}`)).join(", ");
}
