import { randomUUID } from "node:crypto";
import type { Author } from "@/lib/access/roles";
import { getOrCreate } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { newBatchId, surveyPlan } from "@/lib/batches/launch-batch";
import { findScorerVersion } from "@/lib/batches/rescore-batch";
import { packEmbedding, packRequest } from "@/lib/engine/journalled-request";
import type { Runtime } from "@/lib/runtime";
import { createBatch, findBatch, findLaunched, listBatches } from "@/lib/store/batches";
import { deleteRows } from "@/lib/store/deletion";
import { addImportedRuns, finishImport, type ImportedRun } from "@/lib/store/imports";
import { writeJournalEntries, type NewJournalEntry, type StoredPromptPart } from "@/lib/store/journal-entries";
import { addRunTexts } from "@/lib/store/run-texts";
import { formatRunId } from "@/lib/store/runs";
import { scoreRun } from "@/lib/study-kit/study";
import { listParts } from "@/lib/study-kit/transcript";
import { buildIndexEntry, type IndexEntry } from "@/lib/transcripts/index-entry";
import { showRun } from "@/lib/transcripts/load-run";
import { withZip, type PackageZip } from "./open-zip";
import { FILES, notesFileSchema, type PackagedNote } from "./package-format";
import {
  blaming,
  forEachDerived,
  readBatch,
  readJson,
  readPackagedRuns,
  type PackagedBatch,
  type PackagedRun,
} from "./read-package";

const RUNS_AT_ONCE = 20;
const UNDER_WAY = "It is being imported. If that was cut off, import the package again.";

interface RunRows {
  run: ImportedRun;
  entries: NewJournalEntry[];
  parts: StoredPromptPart[];
  text: (IndexEntry & { runId: string }) | null;
}

/** Scores are worked out again. The run is also drawn once, so that a result that would break a page is refused. */
async function toRows(
  { study, snapshot, file }: PackagedBatch,
  batchId: string,
  { position, input, line, result }: PackagedRun,
): Promise<RunRows> {
  const { protocol, presentation } = study;
  const runId = formatRunId(batchId, position);
  const { digest, rows } = result ? await scoreRun(study, snapshot, input, result) : { digest: null, rows: [] };
  const outcome = result && protocol.outcome(result);
  if (outcome !== null) {
    if (!Object.hasOwn(presentation.outcomes, outcome)) throw InputError.at("transcript", "Its outcome is unknown.");
    const shown = showRun({ id: runId, batchId, input, result, digest }, file);
    presentation.rows(snapshot, shown);
    presentation.transcript(snapshot, shown);
  }
  const parts: StoredPromptPart[] = [];
  const entries = line.journal.map(({ at, charge, request, embedding, reply, ...step }): NewJournalEntry => {
    const packed = request
      ? packRequest(request)
      : embedding?.query.length
        ? packEmbedding({ model: embedding.model, texts: embedding.query })
        : null;
    for (const part of packed?.parts ?? []) parts.push({ ...part, batchId });
    return {
      ...{ ...step, ...charge, runId, batchId, createdAt: at, reply: JSON.stringify(reply ?? null) },
      ...{ request: packed?.request ?? null, requestHash: packed?.requestHash ?? null },
    };
  });
  const status = line.status === "done" || line.status === "failed" ? line.status : "cancelled";
  return {
    run: {
      ...{ id: runId, position, input, labels: protocol.labels(snapshot, input), status, outcome, result, digest },
      ...{ error: line.error, wasRetried: line.retried, scores: rows.filter(({ final }) => final) },
    },
    entries,
    parts,
    text: result && { runId, ...buildIndexEntry(listParts(presentation.chapters(snapshot, input, result))) },
  };
}

async function storeRows({ database }: Runtime, batchId: string, chunk: RunRows[]): Promise<void> {
  const parts = new Map(chunk.flatMap((rows) => rows.parts).map((part) => [part.hash, part]));
  await addImportedRuns(
    database.db,
    batchId,
    chunk.map(({ run }) => run),
  );
  await writeJournalEntries(
    database.prepared,
    chunk.flatMap(({ entries }) => entries),
    [...parts.values()],
  );
  await addRunTexts(
    database.prepared,
    chunk.flatMap(({ text }) => text ?? []),
  );
}

/** Gives the number of runs stored. */
async function storeRuns(runtime: Runtime, batch: PackagedBatch, batchId: string): Promise<number> {
  const chunk: RunRows[] = [];
  let count = 0;
  for await (const run of readPackagedRuns(batch)) {
    chunk.push(await blaming(run.place, () => toRows(batch, batchId, run)));
    if (++count % RUNS_AT_ONCE === 0) await storeRows(runtime, batchId, chunk.splice(0));
  }
  await storeRows(runtime, batchId, chunk);
  return count;
}

function moveNotes(notes: PackagedNote[], from: string, to: string, runCount: number): PackagedNote[] {
  return notes.map(({ note, ...written }) => {
    const position = Number(note.runId.slice(from.length + 1)) - 1;
    if (!(position >= 0 && position < runCount) || note.runId !== formatRunId(from, position))
      throw InputError.at(FILES.notes, `A note is on ${note.runId}, which the package lacks.`);
    return { ...written, note: { ...note, id: randomUUID(), runId: formatRunId(to, position) } };
  });
}

function moveSource(derived: PackagedBatch, id: string): PackagedBatch {
  const { study, spec, snapshot } = derived;
  const moved = study.protocol.moveSource?.(spec, snapshot, id);
  return moved ? { ...derived, ...moved, ...surveyPlan(study, moved.snapshot) } : derived;
}

async function refuseIfAltered(zip: PackageZip): Promise<void> {
  const { changed, missing } = await zip.checkHashes();
  const faults = [
    ...changed.map((field) => ({ field, message: "This file has changed since it was exported." })),
    ...missing.map((field) => ({ field, message: "This file is missing." })),
  ];
  if (faults.length > 0) throw new InputError(faults);
}

async function storeBatch(
  runtime: Runtime,
  batch: PackagedBatch,
  key: string,
  importer: Author | null,
): Promise<string> {
  const { database } = runtime;
  const { db } = database;
  const { study, spec, snapshot, runCount, facets } = batch;
  const sourceId = study.protocol.source?.(spec) ?? null;
  const { formatVersion: _formatVersion, finishedAt, ...file } = batch.file;
  const notes = await readJson(batch.zip, FILES.notes, notesFileSchema);
  const discard = async (id: string): Promise<void> => {
    // A derived batch that was imported by itself has the same source, and must stay.
    const derived = (await listBatches(db, {}, { sourceId: id })).filter((one) => one.launchKey?.startsWith(key));
    await deleteRows(database, [id, ...derived.map((one) => one.id)], []);
    runtime.clearCaches();
  };

  // A large batch takes many transactions, so it has another key until the last. A crash leaves that key behind.
  const launchKey = `${key}/unfinished`;
  const abandoned = await findLaunched(db, launchKey);
  if (abandoned) await discard(abandoned);
  const id = (await findBatch(db, file.id)) ? newBatchId() : file.id;
  const row = {
    ...{ ...file, id, spec, snapshot, runCount, facets, launchKey, authorId: importer?.id ?? null, parentId: null },
    sourceId,
    ...{ scorerVersion: findScorerVersion(study), concurrency: spec.concurrency, expectedCalls: 0 },
    ...{ importedAt: new Date(), status: "paused" as const, pauseReason: UNDER_WAY },
  };
  if ((await createBatch(db, row, [])) !== id)
    throw InputError.at("", "This package is already being imported.", "conflict");
  try {
    const stored = await storeRuns(runtime, batch, id);
    if (!sourceId)
      await forEachDerived(batch, (derived) =>
        storeBatch(runtime, moveSource(derived, id), `${key}/${derived.zip.folder}`, importer),
      );
    await finishImport(db, id, {
      ...{ launchKey: key, finishedAt, cohorts: batch.cohorts, authorId: row.authorId },
      notes: moveNotes(notes, file.id, id, stored),
    });
  } catch (error) {
    await discard(id);
    throw error;
  }
  return id;
}

/** The launch key of the batch that this package becomes. The manifest's hash stands for every file. */
export async function findImportKey(zip: PackageZip): Promise<string> {
  return `import/${await zip.hash(FILES.manifest)}`;
}

const underWay = new Map<string, Promise<string>>();

/** Adds a package's batch, and gives its id. The same package gives the same batch. A refused one stores nothing. */
export function importPackage(runtime: Runtime, file: string, importer: Author | null = null): Promise<string> {
  return withZip(file, async (zip) => {
    const batch = await readBatch(zip);
    await refuseIfAltered(zip);
    const key = await findImportKey(zip);
    const work = async (): Promise<string> =>
      (await findLaunched(runtime.database.db, key)) ?? storeBatch(runtime, batch, key, importer);
    return getOrCreate(underWay, key, () => work().finally(() => underWay.delete(key)));
  });
}
