import type { NewCohort } from "@/lib/study-kit/protocol";
import type { ScoreRow } from "@/lib/study-kit/scorer";
import { tagKey, type NewNote } from "@/lib/transcripts/note";
import { addCohorts } from "./cohorts";
import type { Db } from "./database";
import type { Run } from "./runs";

export type ImportedRun = Omit<Run, "batchId" | "claim" | "workerId" | "finishedAt"> & { scores: ScoreRow[] };

/** The runs, their scores and their batch's totals, in one statement. */
export async function addImportedRuns(db: Db, batchId: string, runs: ImportedRun[]): Promise<void> {
  await db.$executeRaw`
    WITH given AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(runs)}::json) AS run(id text, position int, input jsonb, labels jsonb,
        status "RunStatus", outcome text, result json, digest json, error text, "wasRetried" boolean, scores json)),
    added AS (
      INSERT INTO "Run" (id, "batchId", position, input, labels, status, outcome, result, digest, error, "wasRetried")
      SELECT id, ${batchId}, position, input, labels, status, outcome, result, digest, error, "wasRetried" FROM given),
    scored AS (
      INSERT INTO "Score" ("runId", "batchId", position, series, excluded, "values")
      SELECT id, ${batchId}, position, score.*
      FROM given, json_to_recordset(scores) AS score(series text, excluded text, "values" jsonb))
    UPDATE "Batch" SET "plannedRuns" = "plannedRuns" + (SELECT count(*) FROM given),
      "doneRuns" = "doneRuns" + (SELECT count(*) FROM given WHERE status = 'done'),
      "failedRuns" = "failedRuns" + (SELECT count(*) FROM given WHERE status = 'failed'),
      "retriedRuns" = "retriedRuns" + (SELECT count(*) FROM given WHERE status = 'done' AND "wasRetried")
    WHERE id = ${batchId}`;
}

interface ImportEnding {
  launchKey: string;
  finishedAt: Date | null;
  authorId: string | null;
  cohorts: NewCohort[];
  notes: { author: string | null; createdAt: Date; note: NewNote }[];
}

/** A batch that was exported before its end counts as cancelled, since an imported batch never runs. */
export function finishImport(db: Db, id: string, { cohorts, notes, authorId, ...ending }: ImportEnding): Promise<void> {
  return db.$transaction(async (tx) => {
    const select = { doneRuns: true, failedRuns: true, runCount: true };
    const { doneRuns, failedRuns, runCount } = await tx.batch.findUniqueOrThrow({ where: { id }, select });
    const status = doneRuns + failedRuns < runCount ? "cancelled" : failedRuns > 0 ? "failed" : "done";
    await tx.batch.updateMany({ where: { id }, data: { ...ending, status, pauseReason: null } });
    await addCohorts(tx, cohorts, authorId);
    await tx.note.createMany({
      data: notes.map(({ note: { tags: _tags, ...note }, ...written }) => ({ ...note, ...written })),
    });
    await tx.noteTag.createMany({
      data: notes.flatMap(({ note }) => note.tags.map((name) => ({ noteId: note.id, key: tagKey(name), name }))),
      skipDuplicates: true,
    });
  });
}
