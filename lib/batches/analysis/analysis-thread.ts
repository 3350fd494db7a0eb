// Entry point of the worker thread that analyses batches, which takes seconds for a large batch. JSON is passed as
// text, so that the main thread, which serves pages, never parses a digest.
import { answerCalls } from "@/lib/base/thread";
import { STUDIES } from "@/lib/studies/registry";
import type { BatchFacts, FinishedRun } from "@/lib/study-kit/presentation";
import type { RunInput } from "@/lib/study-kit/protocol";
import { QUESTIONS, type Details, type QuestionName } from "./questions";

type PlacedRun = FinishedRun<RunInput> & { position: number };

const batches = new Map<string, { kind: string; revision: number; snapshot: unknown; runs: Map<string, PlacedRun> }>();

function getLoadedBatch(id: string): NonNullable<ReturnType<typeof batches.get>> {
  const batch = batches.get(id);
  if (!batch) throw new RangeError(`Batch ${id} has not been loaded.`);
  return batch;
}

const methods = {
  /** Drops other batches and outdated revisions, and returns the ids of the batches that must be loaded. */
  keepOnly(revisions: Record<string, number>): string[] {
    for (const [id, { revision }] of batches) if (revisions[id] !== revision) batches.delete(id);
    return Object.keys(revisions).filter((id) => !batches.has(id));
  },
  open: (id: string, kind: string, revision: number, snapshot: string) =>
    void batches.set(id, { kind, revision, snapshot: JSON.parse(snapshot), runs: new Map() }),
  /** Within one revision a finished run never changes, so it is read once. */
  unread: (id: string, doneIds: string) =>
    (JSON.parse(doneIds) as string[]).filter((runId) => !getLoadedBatch(id).runs.has(runId)),
  add(id: string, runs: string): void {
    const batch = getLoadedBatch(id);
    const pack = STUDIES.get(batch.kind)?.scorer?.pack;
    for (const run of JSON.parse(runs) as PlacedRun[]) {
      if (pack) run.digest = pack(run.digest);
      batch.runs.set(run.id, run);
    }
  },
  answer(name: QuestionName, about: { facts: BatchFacts; failed: string }[], details: object): string {
    const loaded = about.map(({ facts, failed }) => {
      const { kind, snapshot, runs } = getLoadedBatch(facts.id);
      const finished = [...runs.values()].sort((a, b) => a.position - b.position);
      return { kind, facts, snapshot, finished, failed: JSON.parse(failed) as RunInput[] };
    });
    return JSON.stringify(QUESTIONS[name](loaded, details as Details<"view">));
  },
};

export type AnalysisThread = typeof methods;

answerCalls(methods);
