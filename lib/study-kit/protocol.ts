import type { ZodType } from "zod";
import type { Recipient } from "@/lib/models/find-recipient";
import type { Budget, Prices, Spending } from "@/lib/models/prices";
import type { ModelReply, ModelRequest } from "@/lib/models/provider";
import type { SourceText } from "@/lib/retrieval/passages";
import type { Random } from "@/lib/stats/random";
import type { ReplyStatus } from "./ask-with-repairs";
import type { Conversation } from "./transcript";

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

/** Embeds the texts and returns the result of `choose`, which must be JSON-serialisable. */
export type Embed = <Value>(comparison: Comparison, choose: (vectors: ComparedVectors) => Value) => Promise<Value>;

/** Steps are identified by name, as in `round/2/second/attempt/1`, so parallel steps replay in any order. */
export interface RunTools {
  /** Returns the journalled reply for this step, or else calls the model and journals the reply first. */
  ask(step: string, request: ModelRequest): Promise<ModelReply>;
  /** Reports how a turn ended, so that the engine can pause a batch whose turns are unusable. */
  countTurn(model: string, status: ReplyStatus): void;
  /** Like `ask`, for embeddings. The result of `choose` is journalled, so a replay needs no vectors. */
  embedder(step: string): Embed;
  /**
   * Like `ask`, for other work that is paid, slow or not repeatable. The value must depend only on `inputs`, and must
   * be JSON-serialisable. Checking a package does the work again, unless it `variesByMachine`.
   */
  step<Value>(
    step: string,
    inputs: unknown,
    work: () => Promise<Value>,
    options?: { variesByMachine: boolean },
  ): Promise<Value>;
  random(step: string): Random;
  /** Registers the record that the run fills as it goes, so that an unfinished run can be shown. */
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

/** An earlier batch's conversations. `runs` is what its study calls them. */
export interface Conversations {
  name: string;
  runs: string;
  runCount: number;
  hasEnded: boolean;
  /** Null for a run that did not finish, or that has no conversation. */
  load(position: number): Promise<(Conversation & { run: string; models: string[] }) | null>;
}

/** A study's access to stored data. Definitions are returned as they were saved, and the study parses them. */
export interface Catalog {
  cohorts(ids: string[]): Promise<Map<string, { definition: unknown; source: string; origin: string | null }>>;
  profiles(): Promise<Map<string, unknown>>;
  wordings(): Promise<Map<string, unknown>>;
  /** An earlier batch. It `hasEnded` once no run is left to try. */
  batch(id: string): Promise<{ kind: string; name: string; hasEnded: boolean; snapshot: unknown } | null>;
  /** Null unless there is such a batch, of a study that has conversations. */
  conversations(id: string): Promise<Conversations | null>;
  collection(name: string): Promise<SourceText[] | null>;
  /** The specs of the batches that have results, and whose runs have any of some labels and all of others. */
  earlierSpecs(labels: Record<"anyOf" | "allOf", Record<string, string[]>>): Promise<unknown[]>;
  /** Adds a cohort to be stored in the same transaction as the batch. */
  addCohort(cohort: NewCohort): void;
}

/** For a study that is resolved with no database. */
export const EMPTY_CATALOG: Catalog = {
  cohorts: () => Promise.resolve(new Map()),
  profiles: () => Promise.resolve(new Map()),
  wordings: () => Promise.resolve(new Map()),
  batch: () => Promise.resolve(null),
  conversations: () => Promise.resolve(null),
  collection: () => Promise.resolve(null),
  earlierSpecs: () => Promise.resolve([]),
  addCohort: () => undefined,
};

/** The values that run lists filter on. Lists show the labels `arm` and `number`, and every page shows `model`. */
export type Labels = Record<string, string | string[]>;

export interface CallEstimate {
  fewest: number;
  /** The number of calls if no reply needs a repair and no step is skipped. */
  usual: number;
  most: number;
}

/** Several estimates for the same model are added up. */
export type TokenEstimate = Pick<Spending, "model" | "calls" | "input" | "output">;

/** Texts that users brought. They may be under copyright, so a package leaves them out unless asked. */
export interface OwnTexts<Snapshot> {
  findState(snapshot: Snapshot): "none" | "present" | "withheld";
  /** `promptParts` maps each part of a prompt that quotes them to its replacement. */
  withhold(snapshot: Snapshot): { snapshot: Snapshot; promptParts: Map<string, string> };
  /** The key under which results say what was retrieved, which cannot be checked without the texts. */
  resultKey: string;
}

/** What a study asks of models. `run` is an async function; to resume a run, the engine calls `run` again. */
export interface StudyProtocol<
  Spec extends BaseSpec = BaseSpec,
  Snapshot = unknown,
  Input extends RunInput = RunInput,
  Result = unknown,
> {
  /** Increase this when a prompt changes. A batch never mixes two versions. */
  version: number;
  /** Checks a study file, and fills in its defaults. */
  spec: ZodType<Spec>;
  /** The models that a spec will call, by the field that names each. */
  models(spec: Spec): Record<string, string>;
  /** Like `models`, for embedding models. */
  embeddingModels?(spec: Spec): Record<string, string>;
  /** The id of a batch whose data this one copies, and with which it is therefore deleted. */
  source?(spec: Spec): string;
  /** Points both at the source's new id, where an import found the old one taken. */
  moveSource?(spec: Spec, snapshot: Snapshot, id: string): { spec: Spec; snapshot: Snapshot };
  /** Copies everything that the spec names, so that later edits change no result. */
  resolve(spec: Spec, catalog: Catalog): Snapshot | Promise<Snapshot>;
  /** The study file that repeats a batch on any database. Defaults to the batch's spec. */
  repeatingSpec?(spec: Spec, snapshot: Snapshot): unknown;
  /**
   * Checks a snapshot that came in a package, and throws an `InputError` if it is malformed. Only a study whose
   * `resolve` reads the catalog needs this: another's snapshot is made again from its spec.
   */
  restore?(spec: Spec, snapshot: unknown, catalog: Pick<Catalog, "addCohort">): Snapshot;
  ownTexts?: OwnTexts<Snapshot>;
  /** One input for each run. */
  plan(snapshot: Snapshot): Iterable<Input>;
  labels(snapshot: Snapshot, input: Input): Labels;
  estimateCalls(snapshot: Snapshot): CallEstimate;
  estimateTokens(snapshot: Snapshot): TokenEstimate[];
  /** Which of the users' data goes to which host, in a sentence. */
  describeSharing?(snapshot: Snapshot, recipients: Recipient[]): string;
  /** Must return a JSON-serialisable result, and must not use the database, the clock or `Math.random`. */
  run(snapshot: Snapshot, input: Input, tools: RunTools): Promise<Result>;
  /** How a run ended, in one word that lists can filter on. */
  outcome(result: Result): string;
  /** Advice shown to the user when nearly every reply breaks the study's rules. */
  infeasibleAdvice?: string;
  /** Pauses the batch at the first prompt that is too long for a model, where otherwise only that run would fail. */
  pausesForContext?: boolean;
}
