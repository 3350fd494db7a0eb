import type { ZodType } from "zod";
import { formatCount, pluralise } from "@/lib/base/wording";
import type { View } from "@/lib/figures/view";
import type { RunInput } from "./protocol";
import type { ScoredRun } from "./scorer";
import type { Chapter, Conversation, Transcript, TurnLabel } from "./transcript";

export interface BatchFacts {
  id: string;
  name: string;
  productVersion: string;
  failedRuns?: number;
  retriedRuns?: number;
  /** Where the batch departed from what was asked, such as a setting that a model refused. */
  warnings?: string[];
  /** Keys of the study file that were changed after the launch. */
  amendments?: Record<string, unknown>;
  /** What people added for the analysis. */
  annotations?: Record<string, unknown>;
}

export interface FinishedRun<Input = unknown, Digest = unknown> {
  id: string;
  input: Input;
  outcome: string;
  digest: Digest;
}

/** All that the analysis of a batch reads. `finished` is in the order of the plan. */
export interface LoadedBatch<Snapshot = unknown, Finished extends FinishedRun = FinishedRun> {
  facts: BatchFacts;
  snapshot: Snapshot;
  finished: Finished[];
  /** The inputs of the runs that failed, which a claim counts as missing. */
  failed: Finished["input"][];
}

/** Among the runs that have ended and that `includes` picks out, the share that failed. */
export function findFailedShare<Input>(
  { finished, failed }: { finished: { input: Input }[]; failed: Input[] },
  includes: (input: Input) => boolean,
): number {
  const lost = failed.filter(includes).length;
  return lost === 0 ? 0 : lost / (lost + finished.filter(({ input }) => includes(input)).length);
}

/** A tab of a batch's page, and a section of its report. */
export interface ViewTab {
  /** The last segment of the tab's URL. Empty for the first tab. */
  slug: string;
  tab: string;
  question: string;
  /** True for a view that stands under the Details tab. */
  isDetail?: boolean;
}

export interface ReportSection extends View {
  id: string;
  question: string;
}

export interface Report {
  name: string;
  source: string;
  sections: ReportSection[];
  /** The runs that the report covers, or null for all that were launched. */
  runIds: string[] | null;
}

/** Markdown for the method page and the report. The code span `ours` marks a rule that is not the paper's. */
export interface MethodSection {
  id: string;
  title: string;
  text: string;
}

export interface StudyNames {
  /** The value of `kind` in this study's files. */
  kind: string;
  title: string;
  /** What the study calls a run, such as "debate". The plural is also the URL path of the list of runs. */
  run: string;
  runs: string;
}

export type Cell = string | number | boolean | null;

/** A run, as passed to its study's presentation. */
export interface ShownRun<Input = RunInput, Result = unknown, Digest = unknown> extends ScoredRun<
  Input,
  Result,
  Digest
> {
  id: string;
  batchId: string;
  productVersion: string;
  /** The batch's warnings, which say what settings a provider refused. */
  warnings: string[];
  annotations?: Record<string, unknown>;
}

/** What a study adds to the package for a reviewer. */
export interface StudyReview<Batch> {
  /** The path of a Python file that defines `find_claims(scores, design)`. It is added to the shared script. */
  script?: string;
  /** `methods` is a paragraph of plain text, and `design` is what the script needs beside the CSV. */
  describe(batch: Batch): { methods: string; design: object };
  /** True if each run's own charts are results, and so belong in the package. */
  hasRunCharts?: boolean;
}

/** What pages, files and the command line show of a study. Every method returns plain data. */
export interface StudyPresentation<Snapshot = unknown, Input = RunInput, Result = unknown, Digest = unknown> {
  tabs: readonly ViewTab[];
  /** The keys of a study file that only the analysis reads, and that may therefore be changed after the launch. */
  amendments?: ZodType<Record<string, unknown>>;
  /** What people may add to a batch for its analysis. Views and rows must show no name from it. */
  annotations?: {
    /** Checks what came in a package, and throws an `InputError` if it is malformed. */
    parse(snapshot: Snapshot, given: unknown): Record<string, unknown>;
    removeNames(annotations: Record<string, unknown>): Record<string, unknown>;
  };
  /** Reads the options for `view`, such as filters, from a page's query string. */
  readViewOptions?(snapshot: Snapshot, slug: string, query: Record<string, string | undefined>): object;
  /** Null while there is nothing to show. */
  view(batch: LoadedBatch<Snapshot, FinishedRun<Input, Digest>>, options: { slug: string }): View | null;
  /** The scales that `findings` can be asked for. */
  listScales?(snapshot: Snapshot): string[];
  /** What `equipoise findings` prints: the main sentences and tables, with every claim. */
  findings(batch: LoadedBatch<Snapshot, FinishedRun<Input, Digest>>, options: { scale?: string }): View | null;
  report(batch: LoadedBatch<Snapshot, FinishedRun<Input, Digest>>): Report;
  /** Compares the other batches with the first, or names a batch that has no result yet. */
  compare?(
    batches: LoadedBatch<Snapshot, FinishedRun<Input, Digest>>[],
    options: object,
  ): View | { unfinished: string };
  /** Markdown that tells a report's reader what the study is. */
  summary: string;
  method: { introduction: string; sections: MethodSection[] };
  /** Each outcome in words. */
  outcomes: Record<string, string>;
  /** The run's conversation, which is indexed for search. */
  chapters(snapshot: Snapshot, input: Input, result: Result): Chapter[];
  /** For an unfinished run, the digest is null and the result is the record that was passed to `showSoFar`. */
  transcript(snapshot: Snapshot, run: ShownRun<Input, Result, Digest | null>): Transcript;
  /** Lets the run's turns be coded. Null for a run that stays out of the study's main results. */
  conversation?(snapshot: Snapshot, input: Input, result: Result): Conversation | null;
  /** For a study with a `source`: what to show on the turns of the run that this run's label `source` names. */
  labelSource?(snapshot: Snapshot, run: ShownRun<Input, Result, Digest>): TurnLabel[];
  review?: StudyReview<LoadedBatch<Snapshot, FinishedRun<Input, Digest>>>;
  /** The columns of the batch's CSV export, each with its meaning. */
  columns(snapshot: Snapshot): Record<string, string>;
  rows(snapshot: Snapshot, run: ShownRun<Input, Result, Digest>): Record<string, Cell>[];
  /** `setting` is what a run's JSON line needs from the snapshot to stand alone. `transcript` replaces the result. */
  jsonLine(
    snapshot: Snapshot,
    run: ShownRun<Input, Result | null, Digest | null>,
  ): { setting: object; transcript?: unknown };
}

export interface BuiltView<Batch> extends ViewTab {
  build(batch: Batch): View;
  /** True for a view of the study's design, which can be shown before any run has finished. */
  needsNoRuns?: boolean;
}

/** The sentences that end every caption: the batch, its progress, its warnings and the Equipoise version. */
export function describeBatch({ facts, finished }: LoadedBatch, { run, runs }: StudyNames, launched: number): string {
  const { id, name, failedRuns, retriedRuns, warnings = [], productVersion } = facts;
  const mishaps = [
    failedRuns && `, ${formatCount(failedRuns)} failed`,
    retriedRuns && `, ${formatCount(retriedRuns)} retried`,
  ];
  const progress = `${formatCount(finished.length)} of ${pluralise(launched, run, runs)} finished${mishaps.filter(Boolean).join("")}`;
  return [`Batch “${name}” (${id}), ${progress}.`, ...warnings, `Equipoise ${productVersion}.`].join(" ");
}

/** Builds `tabs`, `view`, `findings` and `report` for a study whose views take no options. */
export function presentViews<Batch extends LoadedBatch>(
  views: readonly BuiltView<Batch>[],
  about: { source(batch: Batch): string; launched(batch: Batch): number },
): {
  tabs: readonly ViewTab[];
  view(batch: Batch, details: { slug: string }): View | null;
  findings(batch: Batch): View | null;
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
    findings(batch) {
      const [first, ...rest] = batch.finished.length > 0 ? views.map(({ build }) => build(batch)) : [];
      if (!first) return null;
      const further = rest.filter(({ claims }) => claims?.length);
      return {
        ...first,
        remarks: [...first.remarks, ...further.map(({ finding }) => finding)],
        claims: [first, ...further].flatMap(({ claims }) => claims ?? []),
      };
    },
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
