import { runHref, wordsFor } from "@/lib/study-kit/kinds";

export function withQuery(path: string, query: object): string {
  const given = Object.entries(query).filter(
    (entry): entry is [string, string] => typeof entry[1] === "string" && entry[1] !== "",
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

/** A turn's anchor on its run's page. */
export function anchorOf(path: string): string {
  return path.replaceAll("/", "-");
}

export function noteAnchor(id: string): string {
  return `note-${id}`;
}

/** A note beneath its turn. */
export function noteHref({ id, runId, kind }: { id: string; runId: string; kind: string }): string {
  return `${runHref(kind, runId)}#${noteAnchor(id)}`;
}

export function notesHref(filters: { tag?: string; batch?: string; page?: string }): string {
  return withQuery("/notes", filters);
}

export function runsHref(kind: string, filters: object = {}): string {
  return withQuery(`/${wordsFor(kind).runs}`, filters);
}
