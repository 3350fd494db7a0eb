import { contentHash } from "@/lib/base/content-hash";
import { getStudy, type Engine } from "@/lib/engine/engine";
import { findBatch, listBatches, setScorerVersion, type Batch } from "@/lib/store/batches";
import { readRuns, replaceScores } from "@/lib/store/runs";
import { scoreRun, type RunScores, type Study } from "@/lib/study-kit/study";

const RUNS_AT_ONCE = 25;

export function findScorerVersion({ scorer }: Study): number {
  return scorer?.version ?? 1;
}

/** Scores a batch's stored results again, with no model call. Gives the number of runs whose scores changed. */
export async function rescoreBatch(engine: Engine, { id, kind }: Batch): Promise<number> {
  const { db } = engine.database;
  const [study, snapshot] = [getStudy(engine, kind), await engine.getSnapshot(id)];
  let count = 0;
  for await (const runs of readRuns(db, id, RUNS_AT_ONCE)) {
    const changed = new Map<string, RunScores>();
    for (const run of runs.filter(({ status }) => status === "done")) {
      const scores = await scoreRun(study, snapshot, run.input, run.result);
      if (contentHash(scores.digest) !== contentHash(run.digest)) changed.set(run.id, scores);
    }
    if (changed.size > 0) await replaceScores(db, id, changed);
    count += changed.size;
  }
  await setScorerVersion(db, id, findScorerVersion(study));
  return count;
}

/** Gives the batch as it then stands. */
export async function rescoreIfOutdated(engine: Engine, batch: Batch): Promise<Batch> {
  const study = engine.studies.get(batch.kind);
  if (!study || batch.scorerVersion >= findScorerVersion(study)) return batch;
  await rescoreBatch(engine, batch);
  return (await findBatch(engine.database.db, batch.id)) ?? batch;
}

/** Rescores every batch that was scored by an older version of its study's scorer. */
export async function rescoreOutdated(engine: Engine): Promise<void> {
  for (const batch of await listBatches(engine.database.db)) await rescoreIfOutdated(engine, batch);
}
