import type { RunInput } from "./protocol";

/** One point of one series of a run, such as the second agent's allocation in round 2. */
export interface ScoreRow {
  series: string;
  point: number;
  /** True for the last point of the series. */
  final: boolean;
  /** Why this row is left out of every mean, or null if it is included. */
  excluded: string | null;
  values: Record<string, number | null>;
}

export interface ScoredRun<Input = RunInput, Result = unknown, Digest = unknown> {
  input: Input;
  result: Result;
  digest: Digest;
}

/** Turns a stored result into its digest: the scores that charts, lists and files read. A scorer calls no model. */
export interface StudyScorer<Snapshot = unknown, Input = RunInput, Result = unknown, Digest = unknown> {
  /** Increase this when scoring changes. Batches scored by an earlier version are then scored again. */
  version: number;
  /** Starts slow work that `score` will need, while the run waits for its models. */
  prepare?(snapshot: Snapshot, input: Input): void;
  score(snapshot: Snapshot, input: Input, result: Result): Digest | Promise<Digest>;
  /** The same digest in less memory, for an analysis, which holds those of a whole batch. */
  pack?(digest: Digest): Digest;
  /** What a list of runs shows and sorts by. */
  listScores?(snapshot: Snapshot, run: ScoredRun<Input, Result, Digest>): ScoreRow[];
}
