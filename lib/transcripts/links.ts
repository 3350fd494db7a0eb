import type { StudyNames } from "@/lib/study-kit/presentation";

export function withQuery(path: string, query: object): string {
  const given = Object.entries(query).filter(
    (entry): entry is [string, string] => typeof entry[1] === "string" && entry[1] !== "",
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

/** A turn's anchor on its run's page. */
export function toAnchor(path: string): string {
  return path.replaceAll("/", "-");
}

export function noteAnchor(id: string): string {
  return `note-${id}`;
}

/** The link to a note where it appears beneath its turn, on the run's page. */
export function noteHref(names: StudyNames, { id, runId }: { id: string; runId: string }): string {
  return `${runHref(names, runId)}#${noteAnchor(id)}`;
}

export function notesHref(filters: { tag?: string; batch?: string; page?: string }): string {
  return withQuery("/notes", filters);
}

export function runsHref({ runs }: StudyNames, filters: object = {}): string {
  return withQuery(`/${runs}`, filters);
}

export function runHref({ runs }: StudyNames, id: string): string {
  return `/${runs}/${id}`;
}
