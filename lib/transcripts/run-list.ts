import { capitalise } from "@/lib/base/wording";
import { listBatches, loadFacets } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { countTags } from "@/lib/store/notes";
import type { RunQuery } from "@/lib/store/run-lists";
import type { Study } from "@/lib/study-kit/study";
import { parseSearch } from "./search";

export interface Choice {
  value: string;
  label: string;
}

/** A longer filter menu would be unusable, and a cohort's own page links to its debates. */
export const MOST_CHOICES = 250;
export const UNFINISHED = ["queued", "running", "failed", "cancelled"];

export const RUN_FILTERS = ["batch", "arm", "outcome", "tag", "starred"] as const;

/** The query parameters of a list of veil groups or commons searches. */
export type RunFilters = Partial<Record<(typeof RUN_FILTERS)[number] | "q", string>>;

export function runFiltersIn({ q, batch, arm, outcome, tag, starred }: Record<string, string | undefined>): RunFilters {
  return { q, batch, arm, outcome, tag, starred };
}

export function toRunQuery(
  kind: string,
  { q, batch, arm, outcome, tag, starred }: RunFilters,
): RunQuery & { searchFault?: string } {
  const parsed = q?.trim() ? parseSearch(q) : undefined;
  return {
    kind,
    batchId: batch,
    labels: arm ? { arm } : {},
    outcome,
    tag,
    starred: starred === "yes",
    search: parsed?.search,
    searchFault: parsed?.fault,
    series: "",
  };
}

export async function loadRunChoices(
  db: Db,
  kind: string,
  study: Study,
  batch: string | undefined,
): Promise<Record<(typeof RUN_FILTERS)[number], Choice[]>> {
  const [batches, facets, tags] = await Promise.all([
    listBatches(db),
    loadFacets(db, kind, batch, MOST_CHOICES),
    countTags(db, batch),
  ]);
  const same = (value: string): Choice => ({ value, label: value });
  return {
    batch: batches.filter((one) => one.kind === kind).map(({ id, name }) => ({ value: id, label: `${name} (${id})` })),
    arm: (facets.arm ?? []).map(same),
    outcome: [
      ...Object.entries(study.presentation.outcomes).map(([value, label]) => ({ value, label })),
      ...UNFINISHED.map((status) => ({ value: status, label: capitalise(status) })),
    ],
    tag: tags.map(({ name }) => same(name)),
    starred: [{ value: "yes", label: "Starred only" }],
  };
}
