import { itemAt } from "@/lib/base/collections";
import { getStudy } from "@/lib/engine/engine";
import type { View } from "@/lib/figures/view";
import type { Claim } from "@/lib/stats/claim";
import { STUDIES } from "@/lib/studies/registry";
import type { FinishedRun, LoadedBatch, Report, StudyPresentation } from "@/lib/study-kit/presentation";
import type { RunInput } from "@/lib/study-kit/protocol";

export type AskedBatch = LoadedBatch<unknown, FinishedRun<RunInput>> & { kind: string };

export interface PackageAnalysis {
  report: Report;
  claims: Claim[];
  failed: RunInput[];
  methods: string;
  design: object;
}

function findPresentation(batches: AskedBatch[]): StudyPresentation {
  return getStudy({ studies: STUDIES }, itemAt(batches, 0).kind).presentation;
}

/** Every analysis of finished runs. Each answer is plain data, so it can cross a thread and be stored. */
export const QUESTIONS = {
  view: (batches: AskedBatch[], options: { slug: string }): View | null =>
    findPresentation(batches).view(itemAt(batches, 0), options),
  findings: (batches: AskedBatch[], options: object): View | null =>
    findPresentation(batches).findings(itemAt(batches, 0), options),
  report: (batches: AskedBatch[]): Report => findPresentation(batches).report(itemAt(batches, 0)),
  /** One answer, so that all of a package covers the same runs while its batch goes on. */
  package: (batches: AskedBatch[]): PackageAnalysis => {
    const [presentation, batch] = [findPresentation(batches), itemAt(batches, 0)];
    return {
      report: presentation.report(batch),
      claims: presentation.findings(batch, {})?.claims ?? [],
      failed: batch.failed,
      ...(presentation.review?.describe(batch) ?? { methods: "", design: {} }),
    };
  },
  comparison: (batches: AskedBatch[], options: object): View | { unfinished: string } | undefined =>
    findPresentation(batches).compare?.(batches, options),
};

export type QuestionName = keyof typeof QUESTIONS;
export type Details<Name extends QuestionName> = Name extends "view" ? { slug: string } : object;
export type AnswerTo<Name extends QuestionName> = ReturnType<(typeof QUESTIONS)[Name]>;
