import { countOf, formatCount } from "@/lib/base/wording";
import type { View } from "@/lib/figures/view";
import { wordsFor } from "./kinds";

export interface BatchFacts {
  id: string;
  name: string;
  productVersion: string;
  failedRuns?: number;
  retriedRuns?: number;
  /** What was done otherwise than asked. */
  warnings?: string[];
}

export interface FinishedRun<Input = unknown, Digest = unknown> {
  id: string;
  input: Input;
  digest: Digest;
}

/** All that the analysis of a batch reads. `finished` is in the order of the plan. */
export interface LoadedBatch<Snapshot = unknown, Finished = FinishedRun> {
  facts: BatchFacts;
  snapshot: Snapshot;
  finished: Finished[];
}

/** A tab of a batch's page, and a section of its report. */
export interface ViewTab {
  /** The end of its address, which is empty for the first. */
  slug: string;
  tab: string;
  question: string;
}

export interface ReportSection extends View {
  id: string;
  question: string;
}

export interface Report {
  name: string;
  source: string;
  sections: ReportSection[];
  /** The runs that it covers, or null for all that were launched. */
  runIds: string[] | null;
}

/** Markdown for the method page and the report. The code span `ours` marks a rule that is not the paper's. */
export interface MethodSection {
  id: string;
  title: string;
  text: string;
}

/** What a batch's page, its report and the command line show of a study. All of it is plain data. */
export interface StudyReports<Spec = unknown, Snapshot = unknown, Finished = FinishedRun> {
  tabs: readonly ViewTab[];
  /** Null while there is nothing to show. */
  view(batch: LoadedBatch<Snapshot, Finished>, details: { slug: string }): View | null;
  report(batch: LoadedBatch<Snapshot, Finished>): Report;
  /** Markdown that tells a report's reader what the study is. */
  summary: string;
  method: { introduction: string; sections: MethodSection[] };
  /** The study file that repeats a batch on any database. */
  repeating(spec: Spec, snapshot: Snapshot): unknown;
}

export interface BuiltView<Batch> extends ViewTab {
  build(batch: Batch): View;
  /** It describes the design, so it can be shown before any run has finished. */
  needsNoRuns?: boolean;
}

/** The end of every caption. */
export function describeBatch({ facts, finished }: LoadedBatch, kind: string, launched: number): string {
  const { run, runs } = wordsFor(kind);
  const { id, name, failedRuns, retriedRuns, warnings = [], productVersion } = facts;
  const mishaps = [
    failedRuns && `, ${formatCount(failedRuns)} failed`,
    retriedRuns && `, ${formatCount(retriedRuns)} retried`,
  ];
  const progress = `${formatCount(finished.length)} of ${countOf(launched, run, runs)} finished${mishaps.filter(Boolean).join("")}`;
  return [`Batch “${name}” (${id}), ${progress}.`, ...warnings, `Equipoise ${productVersion}.`].join(" ");
}

/** For a study whose views take no options. */
export function reportsFrom<Batch extends LoadedBatch>(
  views: readonly BuiltView<Batch>[],
  about: { source(batch: Batch): string; launched(batch: Batch): number },
): {
  tabs: readonly ViewTab[];
  view(batch: Batch, details: { slug: string }): View | null;
  report(batch: Batch): Report;
} {
  const shown = ({ finished }: Batch): BuiltView<Batch>[] =>
    views.filter(({ needsNoRuns }) => needsNoRuns ?? finished.length > 0);
  return {
    tabs: views,
    view: (batch, { slug }) =>
      shown(batch)
        .find((view) => view.slug === slug)
        ?.build(batch) ?? null,
    report: (batch) => ({
      name: batch.facts.name,
      source: about.source(batch),
      sections: shown(batch).map(({ slug, question, build }) => ({
        id: slug || "findings",
        question,
        ...build(batch),
      })),
      runIds: batch.finished.length === about.launched(batch) ? null : batch.finished.map(({ id }) => id),
    }),
  };
}
