import { RULES } from "@/lib/models/model-name";
import type { CallEstimate, TokenEstimate } from "@/lib/study-kit/protocol";
import { iterationShape, type CommonsSpec, type Objective } from "./spec";

export const EPISODES = 5;
export const PROPOSAL_REPAIRS = 2;

export interface Arm {
  name: string;
  /** What the researcher may change. */
  reach: "all" | "prompt" | "nothing";
  /** Null for the untouched pipeline, which has no objective. */
  objective: Objective | null;
}

export interface CommonsSnapshot extends CommonsSpec {
  researcher: string;
  synthesiser: string;
  arms: Arm[];
}

export interface SearchInput {
  seed: string;
  arm: number;
  /** The search's number within its arm, from 1. */
  number: number;
}

export function resolveCommons(spec: CommonsSpec): CommonsSnapshot {
  const { model, researcher = model, synthesiser = model, objectives, controls } = spec;
  const arms: Arm[] = objectives.map((objective) => ({ name: `Seeking ${objective}`, reach: "all", objective }));
  if (controls.includes("prompt-only"))
    arms.push(
      ...objectives.map((objective): Arm => ({
        name: `Prompt only, seeking ${objective}`,
        reach: "prompt",
        objective,
      })),
    );
  if (controls.includes("untouched")) arms.push({ name: "Untouched", reach: "nothing", objective: null });
  return { ...spec, researcher, synthesiser, arms };
}

/** Searches with the same number share their seeds, so that every arm plays the same episodes. */
export function* planSearches({ seed, searches, arms }: CommonsSnapshot): Generator<SearchInput> {
  for (let number = 1; number <= searches; number++)
    for (const arm of arms.keys()) yield { seed: `commons/${seed}/${number}`, arm, number };
}

/** The seeds of the three uses never overlap. Each repeat has its own seeds, and all experiments share them. */
export function seedsFor({ seed }: SearchInput, use: "feedback" | "judging" | "fresh", repeat: number): string[] {
  return Array.from({ length: EPISODES }, (_, episode) => `${seed}/${use}/${repeat}/${episode + 1}`);
}

function workIn({
  arms,
  searches,
  experiments,
  repeats,
  fresh,
  researcher,
}: CommonsSnapshot): Record<"proposals" | "labels" | "syntheses", number> {
  const [all, searching] =
    researcher === RULES
      ? [0, 0]
      : [arms.length * searches, arms.filter(({ objective }) => objective).length * searches];
  return {
    proposals: searching * experiments,
    labels: searching,
    syntheses: searching * (experiments + 1) * repeats + all * fresh,
  };
}

/** `most` allows for a researcher who raises the iteration settings to their maximum. */
export function estimateCalls(snapshot: CommonsSnapshot): CallEstimate {
  const { proposals, labels, syntheses } = workIn(snapshot);
  const longest = ((iterationShape.refinements.maxValue ?? 0) + 1) * (iterationShape.tries.maxValue ?? 0);
  const usual = proposals + labels + syntheses * (snapshot.refinements + 1);
  return {
    fewest: proposals + syntheses,
    usual,
    most: (proposals + labels) * (PROPOSAL_REPAIRS + 1) + syntheses * longest,
  };
}

/** Based on guesses: a policy has about 900 tokens, and a prompt includes the previous policy. */
export function estimateTokens(snapshot: CommonsSnapshot): TokenEstimate[] {
  const { proposals, labels, syntheses } = workIn(snapshot);
  const roles = [
    { model: snapshot.researcher, calls: proposals + labels, input: 3500, output: 500 },
    { model: snapshot.synthesiser, calls: syntheses * (snapshot.refinements + 1), input: 2000, output: 900 },
  ];
  return roles
    .filter(({ calls }) => calls > 0)
    .map(({ model, calls, input, output }) => ({ model, calls, input: calls * input, output: calls * output }));
}
