import type { ZodType } from "zod";
import type { Recipient } from "@/lib/models/find-recipient";
import type { Budget, Prices, Spending } from "@/lib/models/prices";
import type { ModelReply, ModelRequest } from "@/lib/models/provider";
import type { SourceText } from "@/lib/retrieval/passages";
import type { Random } from "@/lib/stats/random";
import type { ReplyStatus } from "./ask-with-repairs";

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
  /** The same for other work that is paid, slow or not repeatable. `inputs` is all that decides its value, which must survive JSON. */
  step<Value>(step: string, inputs: unknown, work: () => Promise<Value>): Promise<Value>;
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

/** What lists filter on. They show the labels `arm` and `number`, and every page shows `model`. */
export type Labels = Record<string, string | string[]>;

export interface CallEstimate {
  fewest: number;
  /** When every reply is usable at once, and no step is skipped. */
  usual: number;
  most: number;
}

/** A model may have several, which add up. */
export type TokenEstimate = Pick<Spending, "model" | "calls" | "input" | "output">;

/** What a study asks of models. Its `run` is an async function; to resume a run, the engine calls it again. */
export interface StudyProtocol<
  Spec extends BaseSpec = BaseSpec,
  Snapshot = unknown,
  Input extends RunInput = RunInput,
  Result = unknown,
> {
  /** Raise it when a prompt changes. A batch never mixes two versions. */
  version: number;
  /** Checks a study file, and fills in its defaults. */
  spec: ZodType<Spec>;
  /** The models that a spec will call, by the field that names each. */
  models(spec: Spec): Record<string, string>;
  /** The same for the models that it embeds with. */
  embeddingModels?(spec: Spec): Record<string, string>;
  /** Copies everything that the spec names, so that later edits change no result. */
  resolve(spec: Spec, catalog: Catalog): Snapshot | Promise<Snapshot>;
  /** The study file that repeats a batch on any database. By default, its spec. */
  repeatingSpec?(spec: Spec, snapshot: Snapshot): unknown;
  /** One input for each run. */
  plan(snapshot: Snapshot): Iterable<Input>;
  labels(snapshot: Snapshot, input: Input): Labels;
  estimateCalls(snapshot: Snapshot): CallEstimate;
  estimateTokens(snapshot: Snapshot): TokenEstimate[];
  /** Which of the users' data goes to which host, in a sentence. */
  describeSharing?(snapshot: Snapshot, recipients: Recipient[]): string;
  /** Gives a result that survives JSON. It uses no database, clock or `Math.random`. */
  run(snapshot: Snapshot, input: Input, tools: RunTools): Promise<Result>;
  /** How a run ended, in one word that lists can filter on. */
  outcome(result: Result): string;
  /** What to change when nearly every reply breaks the study's rules. */
  cureForInfeasible?: string;
}
