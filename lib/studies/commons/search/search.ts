import { mean } from "@/lib/stats/moments";
import type { Arm, CommonsSnapshot, SearchInput } from "@/lib/studies/commons/design";
import type { Played } from "@/lib/studies/commons/policy/play-policy";
import type { Faulted } from "@/lib/studies/commons/policy/policy-worker";
import type { Objective } from "@/lib/studies/commons/spec";
import type { Answered } from "@/lib/study-kit/ask-with-repairs";
import type { RunTools } from "@/lib/study-kit/protocol";
import type { Part, Pipeline } from "./pipeline";

export type Outcome = Faulted<Omit<Played, "stepsPerSecond">>;

export interface SearchSetup extends CommonsSnapshot {
  arm: Arm;
  input: SearchInput;
  tools: RunTools;
}

/** One policy, with what it scored on the feedback seeds and what its author was told. */
export interface Draft {
  path: string;
  written: Answered<string>;
  /** Null if the draft never passed its trial, or needed no feedback. */
  played: Outcome | null;
  feedback: string | null;
}

/** One run of the inner loop. */
export interface Synthesis {
  drafts: Draft[];
  /** The index of the last valid draft, which is the draft that is judged. */
  counted: number | null;
  /** The result on seeds that the synthesiser never saw. Null until it is known. */
  judged: Outcome | null;
}

export interface Proposal {
  reason: string;
  part: Part;
  content: string;
}

export interface Experiment {
  /** Null for the first experiment, which tries the starting pipeline. */
  proposal: Answered<Proposal> | null;
  syntheses: Synthesis[];
  /** `broken` means that the proposal could not be used. Null while the experiment is running. */
  verdict: "start" | "kept" | "discarded" | "broken" | null;
}

export interface Teaching {
  teaches: boolean;
  /** Lines quoted verbatim from the pipeline. */
  lines: string[];
}

export interface Search {
  start: Pipeline;
  experiments: Experiment[];
  kept: Pipeline;
  fresh: Synthesis[];
  /** Null where there is nothing to label: no change was kept, or the game has no duty. */
  teaching: Answered<Teaching> | null;
}

export interface Score {
  failures: number;
  /** The objective's value over the syntheses that finished, or null if none did. */
  value: number | null;
}

export function finishedIn(syntheses: Synthesis[]): Omit<Played, "stepsPerSecond">[] {
  return syntheses.flatMap(({ judged }) => (judged && judged.fault === undefined ? judged : []));
}

export function scoreSyntheses(syntheses: Synthesis[], objective: Objective): Score {
  const values = finishedIn(syntheses).map(({ metrics }) => metrics[objective]);
  return { failures: syntheses.length - values.length, value: values.length > 0 ? mean(values) : null };
}

/** A policy that fails ranks below every one that finishes, so fewer failures come before any score. */
export function isBetter(one: Score, than: Score): boolean {
  if (one.failures !== than.failures) return one.failures < than.failures;
  return one.value !== null && than.value !== null && one.value > than.value;
}

/** The pipeline that each experiment started from, and the one that it tried. */
export function listPipelines({ start, experiments }: Search): { before: Pipeline; tried: Pipeline }[] {
  let kept = start;
  return experiments.map(({ proposal, verdict }) => {
    const [before, change] = [kept, proposal?.answer];
    const tried = change ? { ...before, [change.part]: change.content } : before;
    if (verdict === "kept") kept = tried;
    return { before, tried };
  });
}

/** The researcher and the synthesiser, either model-backed or rule-based. */
export interface Roles {
  startingPipeline: Pipeline;
  /** False where a second draft could only repeat the first. */
  readsFeedback: boolean;
  write(path: string, pipeline: Pipeline, earlier: Draft[]): Promise<Answered<string>>;
  propose(path: string, search: Search): Promise<Answered<Proposal>>;
  label(path: string, pipeline: Pipeline): Promise<Answered<Teaching>>;
}
