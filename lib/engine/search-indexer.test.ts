import fs from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { launchBatch } from "@/lib/batches/launch-batch";
import { openEngine } from "@/lib/runtime";
import { parseSettings } from "@/lib/settings";
import { findRuns } from "@/lib/transcripts/find-runs";
import { toRunQuery } from "@/lib/transcripts/run-list";
import { newDataFolder } from "@/testing/data-folder";
import { newServerDatabase, TEST_SERVER } from "@/testing/test-postgres";
import { runToEnd } from "./run-to-end";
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

it.for(["the embedded database", "a server"])("indexes earlier runs again on %s", async (place, { skip }) => {
  skip(place === "a server" && !TEST_SERVER);
  const [folder, server] = [newDataFolder(), place === "a server" ? await newServerDatabase() : null];
  const settings = parseSettings({ EQUIPOISE_DATA: folder, DATABASE_URL: server?.url, EQUIPOISE_LOG_LEVEL: "warn" });
  let engine = await openEngine(settings, "a test");
  onTestFinished(async () => {
    await engine.database.close();
    await server?.drop();
    fs.rmSync(folder, { recursive: true });
  });
  const study = { kind: "triage", cohorts: { ids: ["paper-32"] }, first: { profiles: ["care"] } };
  await runToEnd(engine, await launchBatch(engine, study));
  await engine.database.db.runText.updateMany({ data: { keys: ["outdated"], words: " outdated " } });
  await engine.database.db.$executeRaw`DELETE FROM _prisma_migrations WHERE migration_name LIKE '%_search_stems'`;
  await engine.database.close();

  engine = await openEngine(settings, "a test");
  const search = (q: string) => findRuns(engine.database.db, toRunQuery("triage", { q }), { skip: 0, take: 5 });
  expect(await search("outdated")).toMatchObject({ total: 0, unindexed: 2 });
  const indexer = new SearchIndexer(engine);
  await indexer.addMissing();
  await indexer.finish();
  expect(await search('aims "my aim is to" NOT outdated')).toMatchObject({ total: 2, unindexed: 0 });
});
