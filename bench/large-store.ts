import fs from "node:fs";
import { launchBatch } from "@/lib/batches/launch-batch";
import { runToEnd } from "@/lib/engine/run-to-end";
import { openEngine } from "@/lib/runtime";
import { parseSettings } from "@/lib/settings";
import { getTriageSnapshot } from "@/lib/studies/triage/queries/triage-comparison";
import { triageStudy } from "@/lib/studies/triage/triage-study";
import { newDataFolder } from "@/testing/data-folder";

export const LARGE_COHORTS = 5000;
const CHUNK = 3000;

/** Each new run takes the result of the small batch's run with the same pairing. */
const COPY_RUNS = `
  WITH planned AS (
    SELECT $1 || '-' || position + 1 AS id, $2 || '-' || position % 600 + 1 AS source, *
    FROM json_to_recordset($3::json) AS run(position int, input jsonb, labels jsonb)),
  runs AS (
    INSERT INTO "Run" (id, "batchId", position, input, labels, status, claim, outcome, result, digest, "finishedAt")
    SELECT planned.id, $1, planned.position, planned.input, planned.labels, 'done', 1, outcome, result, digest, now()
    FROM planned JOIN "Run" ON "Run".id = source ORDER BY planned.position),
  scores AS (INSERT INTO "Score" ("runId", "batchId", position, series, excluded, "values")
    SELECT id, $1, planned.position, series, excluded, "values" FROM planned JOIN "Score" ON "runId" = source)
  INSERT INTO "RunText" SELECT id, keys, words, parts FROM planned JOIN "RunText" ON "runId" = source`;

/** A real batch of 600 rule-based debates, and one of 60,000 whose results are copies of those, since running it takes half an hour. */
async function fillLargeStore(folder: string): Promise<void> {
  const engine = await openEngine(parseSettings({ EQUIPOISE_DATA: folder }), "a benchmark", { plainLog: true });
  const small = await runToEnd(engine, await launchBatch(engine, { kind: "triage", name: "small", noDebate: true }));
  const large = await launchBatch(engine, {
    kind: "triage",
    name: "large",
    noDebate: true,
    cohorts: { generate: LARGE_COHORTS },
  });
  const snapshot = await getTriageSnapshot(engine, large);
  const runs = [...triageStudy.protocol.plan(snapshot)].map((input, position) => ({
    position,
    input,
    labels: triageStudy.protocol.labels(snapshot, input),
  }));
  await engine.database.exclusively(async (session) => {
    const { rows } = await session.query(`SELECT indexdef FROM pg_indexes WHERE indexname = 'RunText_keys_idx'`);
    await session.exec(`DROP INDEX "RunText_keys_idx"`);
    for (let from = 0; from < runs.length; from += CHUNK)
      await session.query(COPY_RUNS, [large, small.id, JSON.stringify(runs.slice(from, from + CHUNK))]);
    await session.exec(`SET maintenance_work_mem = '256MB'; ${(rows[0] as { indexdef: string }).indexdef}`);
    await session.query(
      `UPDATE "Batch" SET status = 'done', "plannedRuns" = "runCount", "doneRuns" = "runCount" WHERE id = $1`,
      [large],
    );
  });
  await engine.database.vacuum();
  await engine.database.close();
}

/** `EQUIPOISE_BENCH_DATA` names a folder in which to keep the store, which takes minutes to fill. */
export async function withLargeStore(measure: (folder: string) => Promise<void>): Promise<void> {
  const kept = process.env.EQUIPOISE_BENCH_DATA;
  const folder = kept ?? newDataFolder();
  if (!kept || !fs.existsSync(kept)) await fillLargeStore(folder);
  await measure(folder);
  if (!kept) fs.rmSync(folder, { recursive: true });
}
