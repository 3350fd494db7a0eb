import { withQuery } from "@/lib/transcripts/links";

/** The search parameters of the list of cohorts. `added` is the time, in milliseconds, that one import's cohorts share. */
export type CohortQuery = Partial<Record<"q" | "added" | "archived", string>>;

export function cohortQueryIn({ q, added, archived }: Record<string, string | undefined>): CohortQuery {
  return { q, added, archived };
}

export function cohortsHref(query: CohortQuery & { page?: string }): string {
  return withQuery("/cohorts", query);
}
