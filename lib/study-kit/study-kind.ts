import type { ZodType } from "zod";
import type { Block, View } from "@/lib/figures/view";
import type { SourceText } from "@/lib/retrieval/passages";
import type { Recipient } from "@/lib/models/find-recipient";
import type { Budget, Prices, Spending } from "@/lib/models/prices";
import type { ModelReply, ModelRequest } from "@/lib/models/provider";
import type { Random } from "@/lib/stats/random";
import type { ReplyStatus } from "./ask-with-repairs";
import type { FinishedRun, StudyReports } from "./study-reports";

export interface BaseSpec {
  kind: string;
  name: string;
  /** The most model calls in flight. */
  concurrency: number;
  budget?: Budget;
  prices?: Prices;
}

export interface RunInput {
  seed: string;
}

/** Texts to compare by their embeddings. The vectors of `kept` are stored, and shared by every batch. */
export interface Comparison {
  model: string;
  kept: string[];
  query: string[];
}

export type ComparedVectors = Record<"kept" | "query", Float32Array[]>;

/** Gives what `choose` makes of the vectors, which must survive JSON. */
export type Embed = <Value>(comparison: Comparison, choose: (vectors: ComparedVectors) => Value) => Promise<Value>;

/** A step's name says what it is, as in `round/2/second/attempt/1`, so that parallel steps replay alike. */
export interface RunTools {
  /** The journalled reply for this step, or a model call that is journalled before it returns. */
  ask(step: string, request: ModelRequest): Promise<ModelReply>;
  /** Says how a turn ended, so that a batch whose turns are unusable can be paused. */
  countTurn(model: string, status: ReplyStatus): void;
  /** The same as `ask`, for embeddings. The choice is journalled, so a replay needs no vector. */
  embedder(step: string): Embed;
  /** The same for other work that is paid, slow or not repeatable. Its value must survive JSON. */
  step<Value>(step: string, work: () => Promise<Value>): Promise<Value>;
  random(step: string): Random;
  /** Hands over the record that the run fills as it goes, so that an unfinished run can be shown. */
  showSoFar(record: unknown): void;
  /** Aborts on pause and cancel. */
  signal: AbortSignal;
}

export interface NewCohort {
  id: string;
  name: string;
  source: "paper" | "generated" | "file" | "typed";
  definition: unknown;
}

/** What is stored. Definitions come back as they were saved, and the study parses them. */
export interface Catalog {
  cohorts(ids: string[]): Promise<Map<string, { definition: unknown; source: string; origin: string | null }>>;
  profiles(): Promise<Map<string, unknown>>;
  collection(name: string): Promise<SourceText[] | null>;
  /** Stored together with the batch, or not at all. */
  keep(cohort: NewCohort): void;
}

/** What lists filter on and aggregates group by. */
export type Labels = Record<string, string | string[]>;

/** One point of one series of a run, such as the second agent's allocation in round 2. */
export interface ScoreRow {
  series: string;
  point: number;
  /** The last point of its series. */
  final: boolean;
  /** Why it stays out of every mean, or null. */
  excluded: string | null;
  values: Record<string, number | null>;
}

/** One speaker's words at one place in a run: what is searched, and what a note quotes. */
export interface TranscriptPart {
  /** Its place in the run, such as `round/2/second`. */
  path: string;
  /** Who speaks, and when. */
  heading: string;
  /** Markdown. */
  text: string;
}

export interface StoryTurn extends TranscriptPart {
  model: string;
  /** It was said to nobody else, and is shown on request. */
  isPrivate?: boolean;
  /** Why the reply could not be used. */
  fault?: string;
  /** The journal's steps behind it. */
  steps: string[];
}

export interface Chapter {
  id: string;
  title: string;
  /** Markdown among the turns tells what happened between them. */
  entries: (StoryTurn | Block | string)[];
}

/** One run, finished or not, as plain data. Its page, its transcript files and its search entry are drawn from it. */
export interface Story extends View {
  title: string;
  chapters: Chapter[];
}

export interface CallEstimate {
  fewest: number;
  /** When every reply is usable at once, and no step is skipped. */
  usual: number;
  most: number;
}

/** A model may have several, which add up. */
export type TokenEstimate = Pick<Spending, "model" | "calls" | "input" | "output">;

export type Cell = string | number | boolean | null;

/** A study is an async function that asks models questions. To resume a run, the engine calls `run` again. */
export interface StudyKind<
  Spec extends BaseSpec = BaseSpec,
  Snapshot = unknown,
  Input extends RunInput = RunInput,
  Result = unknown,
> {
  /** Of its protocol and prompts. A batch never mixes two. */
  version: number;
  spec: ZodType<Spec>;
  /** The models that a spec will call, by the field that names each. */
  models(spec: Spec): Record<string, string>;
  /** The same for the models that it embeds with. */
  embeddingModels?(spec: Spec): Record<string, string>;
  /** Copies everything that the spec names, so that later edits change no result. */
  resolve(spec: Spec, catalog: Catalog): Promise<Snapshot>;
  plan(snapshot: Snapshot): Iterable<Input>;
  estimateCalls(snapshot: Snapshot): CallEstimate;
  /** Which of the users' data goes to which host, in a sentence. */
  describeSharing?(snapshot: Snapshot, recipients: Recipient[]): string;
  estimateTokens(snapshot: Snapshot): TokenEstimate[];
  labels(snapshot: Snapshot, input: Input): Labels;
  /** Uses no database, clock or `Math.random`. */
  run(snapshot: Snapshot, input: Input, tools: RunTools): Promise<Result>;
  /** What to change when nearly every reply breaks the study's rules. */
  cureForInfeasible?: string;
  outcome(result: Result): string;
  /** Each outcome in words, for a study with a `story`. Its lists also show the labels `arm` and `model`. */
  outcomes?: Record<string, string>;
  /** The small part of a result that the analysis of a whole batch reads. */
  digest(result: Result): unknown;
  scores(snapshot: Snapshot, input: Input, result: Result): ScoreRow[];
  transcript(snapshot: Snapshot, input: Input, result: Result): TranscriptPart[];
  /** Absent from a study that draws its own pages. `record` is the result, or what `showSoFar` was handed. */
  story?(snapshot: Snapshot, run: { id: string; input: Input; productVersion: string }, record: Result): Story;
  reports: StudyReports<Spec, Snapshot, FinishedRun<Input>>;
  /** The batch's CSV. */
  columns: readonly string[];
  /** Here and below, `warnings` are the batch's, which say what a provider refused. */
  rows(
    snapshot: Snapshot,
    run: { id: string; batchId: string; input: Input; result: Result },
    warnings?: string[],
  ): Record<string, Cell>[];
  /** What a run's line of JSON Lines needs from the snapshot to stand alone. */
  context(snapshot: Snapshot, input: Input, result: Result | null, warnings: string[]): Record<string, unknown>;
}
