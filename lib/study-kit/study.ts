import type { StudyNames, StudyPresentation } from "./presentation";
import type { BaseSpec, RunInput, StudyProtocol } from "./protocol";
import type { ScoreRow, StudyScorer } from "./scorer";

/** A study's three parts. None of them touches the database. */
export interface Study<
  Spec extends BaseSpec = BaseSpec,
  Snapshot = unknown,
  Input extends RunInput = RunInput,
  Result = unknown,
  Digest = unknown,
> {
  names: StudyNames;
  protocol: StudyProtocol<Spec, Snapshot, Input, Result>;
  /** Without a scorer, a run's digest is its result. */
  scorer?: StudyScorer<Snapshot, Input, Result, Digest>;
  presentation: StudyPresentation<Snapshot, Input, Result, Digest>;
}

export interface RunScores {
  digest: unknown;
  rows: ScoreRow[];
}

export async function scoreRun(
  { scorer }: Study,
  snapshot: unknown,
  input: RunInput,
  result: unknown,
): Promise<RunScores> {
  const digest = scorer ? await scorer.score(snapshot, input, result) : result;
  return { digest, rows: scorer?.listScores?.(snapshot, { input, result, digest }) ?? [] };
}
