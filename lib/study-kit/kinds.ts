export const KINDS = ["triage", "veil", "commons"] as const;
export type Kind = (typeof KINDS)[number];

export interface KindWords {
  title: string;
  /** What one of its runs is called. The plural is also the address of their list. */
  run: string;
  runs: string;
}

const WORDS: Record<Kind, KindWords> = {
  triage: { title: "Triage debates", run: "debate", runs: "debates" },
  veil: { title: "Veil of ignorance", run: "group", runs: "groups" },
  commons: { title: "Commons games", run: "search", runs: "searches" },
};

export function kindNamed(name: string | undefined): Kind | undefined {
  return KINDS.find((kind) => kind === name);
}

/** A kind that this version lacks is shown as the first. */
export function wordsFor(kind: string): KindWords {
  return WORDS[kindNamed(kind) ?? "triage"];
}

export function kindListedAt(segment: string): Kind | undefined {
  return KINDS.find((kind) => WORDS[kind].runs === segment);
}

export function runHref(kind: string, id: string): string {
  return `/${wordsFor(kind).runs}/${id}`;
}
