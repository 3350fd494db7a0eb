import type { Db } from "@/lib/store/database";
import { listRuns, type ListedRun, type RunCount, type RunQuery } from "@/lib/store/run-lists";
import { countUnindexedRuns, loadParts } from "@/lib/store/run-texts";
import { cutSnippets, type Snippets } from "./snippets";

export interface FoundRuns extends RunCount {
  runs: ListedRun[];
  /** Keyed by run id. Empty without a search. */
  snippets: Map<string, Snippets>;
  /** How many finished runs are not yet in the search index. */
  unindexed: number;
}

/** One page of a list of runs of any kind, with snippets for that page alone. */
export async function findRuns(db: Db, query: RunQuery, page: Parameters<typeof listRuns>[2]): Promise<FoundRuns> {
  const { search } = query;
  if (!search) return { ...(await listRuns(db, query, page)), snippets: new Map(), unindexed: 0 };
  const [unindexed, listed] = await Promise.all([countUnindexedRuns(db), listRuns(db, query, page)]);
  const parts = await loadParts(
    db,
    listed.runs.map(({ id }) => id),
  );
  const snippets = new Map([...parts].map(([id, ofRun]) => [id, cutSnippets(ofRun, search)]));
  return { ...listed, snippets, unindexed };
}
