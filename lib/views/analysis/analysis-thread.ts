// The entry of the thread that analyses batches, which takes seconds for a large one. JSON crosses as text, so that
// the thread that serves pages never parses a digest.
import { answerCalls } from "@/lib/base/thread";
import type { BatchFacts, FinishedDebate } from "@/lib/triage/analysis/batch-results";
import type { TriageSnapshot } from "@/lib/triage/snapshot";
import { QUESTIONS, type Details, type QuestionName } from "./questions";

type PlacedDebate = FinishedDebate & { position: number };

const batches = new Map<string, { snapshot: TriageSnapshot; debates: Map<string, PlacedDebate> }>();

function batchOf(id: string): NonNullable<ReturnType<typeof batches.get>> {
  const batch = batches.get(id);
  if (!batch) throw new RangeError(`Batch ${id} has not been loaded.`);
  return batch;
}

const methods = {
  /** Forgets every other batch, and says which of these it lacks. */
  keepOnly(ids: string[]): string[] {
    for (const id of batches.keys()) if (!ids.includes(id)) batches.delete(id);
    return ids.filter((id) => !batches.has(id));
  },
  open: (id: string, snapshot: string) =>
    void batches.set(id, { snapshot: JSON.parse(snapshot) as TriageSnapshot, debates: new Map() }),
  /** A finished debate never changes, so it is read once. */
  unread: (id: string, doneIds: string) =>
    (JSON.parse(doneIds) as string[]).filter((runId) => !batchOf(id).debates.has(runId)),
  add(id: string, debates: string): void {
    for (const debate of JSON.parse(debates) as PlacedDebate[]) batchOf(id).debates.set(debate.id, debate);
  },
  answer(name: QuestionName, about: BatchFacts[], details: object): string {
    const loaded = about.map((facts) => {
      const { snapshot, debates } = batchOf(facts.id);
      return { facts, snapshot, finished: [...debates.values()].sort((a, b) => a.position - b.position) };
    });
    return JSON.stringify(QUESTIONS[name](loaded, details as Details<"view">));
  },
};

export type AnalysisThread = typeof methods;

answerCalls(methods);
