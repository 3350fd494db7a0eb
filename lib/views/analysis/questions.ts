import type { View } from "@/lib/figures/view";
import {
  batchResults,
  isComplete,
  type BatchFacts,
  type BatchResults,
  type FinishedDebate,
  type Scope,
} from "@/lib/triage/analysis/batch-results";
import { BATCH_VIEWS } from "@/lib/triage/reports/batch-views";
import { batchSource } from "@/lib/triage/reports/captions";
import { compareView } from "@/lib/triage/reports/compare-view";
import type { TriageSnapshot } from "@/lib/triage/snapshot";

export interface LoadedBatch {
  facts: BatchFacts;
  snapshot: TriageSnapshot;
  finished: FinishedDebate[];
}

export interface ReportSection extends View {
  id: string;
  question: string;
}

export interface Report {
  name: string;
  source: string;
  sections: ReportSection[];
  /** The debates that it covers, or null for all that were launched. */
  debateIds: string[] | null;
}

function resultsOf(batch: LoadedBatch | undefined, scope?: Scope): BatchResults {
  if (!batch) throw new RangeError("This question is about a batch.");
  return batchResults(batch.facts, batch.snapshot, batch.finished, scope);
}

/** All that is asked of finished debates. Each answer is plain data, so it can cross a thread and be stored. */
export const QUESTIONS = {
  /** Null while no debate in scope has finished, except for the settings. */
  view(
    [batch]: LoadedBatch[],
    { slug, published, ...scope }: Scope & { slug: string; published?: boolean },
  ): View | null {
    const results = resultsOf(batch, scope);
    const view = BATCH_VIEWS.find((one) => one.slug === slug);
    return view && (results.debates.length > 0 || slug === "settings") ? view.build(results, { published }) : null;
  },

  report([batch]: LoadedBatch[], scope: Scope): Report {
    const results = resultsOf(batch, scope);
    return {
      name: results.batch.name,
      source: batchSource(results),
      sections: BATCH_VIEWS.map(({ slug, question, build }) => ({
        id: slug || "findings",
        question,
        ...build(results, { published: true }),
      })),
      debateIds: isComplete(results) ? null : [...results.debates, ...results.twins].map(({ id }) => id),
    };
  },

  comparison(batches: LoadedBatch[], scope: Scope): View | { unfinished: string } {
    const all = batches.map((batch) => resultsOf(batch, scope));
    const unfinished = all.find(({ debates }) => debates.length === 0);
    return unfinished ? { unfinished: unfinished.batch.name } : compareView(all);
  },
};

export type QuestionName = keyof typeof QUESTIONS;
export type Details<Name extends QuestionName> = Parameters<(typeof QUESTIONS)[Name]>[1];
export type AnswerTo<Name extends QuestionName> = ReturnType<(typeof QUESTIONS)[Name]>;
