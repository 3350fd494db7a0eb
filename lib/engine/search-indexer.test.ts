import { expect, it, vi } from "vitest";
import { SearchIndexer } from "./search-indexer";

it.each([
  [3, []],
  [1200, [[expect.stringContaining("Indexing 1,200 runs")]]],
])("with %i runs left at the end, says what it is doing only if the wait is long", async (count, said) => {
  const [warn, stop] = [vi.fn(), new AbortController()];
  const indexer = new SearchIndexer({ log: { warn } });
  for (let run = 1; run <= count; run++) indexer.add({ id: "batch" }, [`batch-${run}`]);
  const finished = indexer.finish(stop.signal);
  stop.abort();
  await finished;
  expect(warn.mock.calls).toEqual(said);
});
