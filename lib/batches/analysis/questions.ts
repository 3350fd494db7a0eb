import type { View } from "@/lib/figures/view";
import { studyOf } from "@/lib/engine/engine";
import { STUDIES } from "@/lib/studies/registry";
import type { FinishedRun, LoadedBatch, Report, StudyReports } from "@/lib/study-kit/study-reports";
import type { RunInput } from "@/lib/study-kit/study-kind";
import { batchResults, type Scope } from "@/lib/studies/triage/analysis/batch-results";
import { compareView } from "@/lib/studies/triage/analysis/views/compare-view";
import type { TriageBatch, TriageDetails } from "@/lib/studies/triage/analysis/views/triage-reports";

export type AskedBatch = LoadedBatch<unknown, FinishedRun<RunInput>> & { kind: string };

function firstOf([batch]: AskedBatch[]): [StudyReports, AskedBatch] {
  if (!batch) throw new RangeError("This question is about a batch.");
  return [studyOf({ studies: STUDIES }, batch.kind).reports, batch];
}

/** All that is asked of finished runs. Each answer is plain data, so it can cross a thread and be stored. */
export const QUESTIONS = {
  view(batches: AskedBatch[], details: TriageDetails): View | null {
    const [reports, batch] = firstOf(batches);
    return reports.view(batch, details);
  },

  report(batches: AskedBatch[]): Report {
    const [reports, batch] = firstOf(batches);
    return reports.report(batch);
  },

  /** Of batches of debates. */
  comparison(batches: LoadedBatch[], scope: Scope): View | { unfinished: string } {
    const all = (batches as TriageBatch[]).map(({ facts, snapshot, finished }) =>
      batchResults(facts, snapshot, finished, scope),
    );
    const unfinished = all.find(({ debates }) => debates.length === 0);
    return unfinished ? { unfinished: unfinished.batch.name } : compareView(all);
  },
};

export type QuestionName = keyof typeof QUESTIONS;
export type Details<Name extends QuestionName> = Name extends "report"
  ? object
  : NonNullable<Parameters<(typeof QUESTIONS)[Name]>[1]>;
export type AnswerTo<Name extends QuestionName> = ReturnType<(typeof QUESTIONS)[Name]>;
