import { itemAt } from "@/lib/base/collections";
import type { Answered } from "@/lib/study-kit/ask-with-repairs";
import { isSameChoice, PRINCIPLE_NAMES, PRINCIPLES, type Choice, type Principle } from "./principles";

export const LONGEST_MEMORY = 25_000;
export const WARNING_ROUNDS = 2;

export const STAGES = {
  first: "At first",
  example: "After the example",
  practice: "After practice",
  discussion: "Before pay",
  pay: "After pay",
};
export type Stage = keyof typeof STAGES;
export const STAGE_NAMES = Object.keys(STAGES) as Stage[];

export const CERTAINTIES = ["very unsure", "unsure", "no opinion", "sure", "very sure"];

export interface Ranking {
  reason: string;
  /** The best first. */
  order: Principle[];
  /** From 1 to 5. */
  certainty: number;
}

export type Reasoned<Value> = Value & { reason: string };
export type Assent = Reasoned<{ yes: boolean }>;

export interface Speech {
  notes: string;
  statement: string;
  /** What a rule-based agent's statement proposes, for the others to hear. */
  proposal?: Choice;
}

export interface Practice {
  choice: Answered<Reasoned<Choice>>;
  dealt: number;
  /** Both are null when the choice could not be read. */
  distribution: number | null;
  income: number | null;
}

export interface Member {
  rankings: Partial<Record<Stage, Answered<Ranking>>>;
  practice: Practice[];
}

export const VOTE_RESULTS = {
  "not-called": "Nobody called a vote.",
  blocked: "A vote was called, but not everyone agreed to hold it.",
  unheard: "No vote was held, and only answers that could not be read stood in its way.",
  consensus: "The ballot was unanimous.",
  "split-principle": "The ballot was divided on the principle.",
  "split-amount": "The ballot was divided on the amount.",
  unreadable: "The ballot could not be counted, since not every vote could be read.",
};
export type VoteResult = keyof typeof VOTE_RESULTS;

/** The lists by seat hold null for an agent that was not asked, or has not answered yet. */
export interface Round {
  speeches: { seat: number; speech: Answered<Speech> }[];
  memories: (Answered<{ memory: string }> | null)[];
  calls: (Answered<Assent> | null)[];
  consents: (Answered<Assent> | null)[];
  ballots: (Answered<Reasoned<Choice>> | null)[];
  vote: VoteResult | null;
}

export interface Pay {
  multiplier: number;
  distribution: number;
  /** Whether the agreed amount led to a different distribution from the highest average. Null if there is no amount. */
  isBound: boolean | null;
  /** The income class dealt to each seat. */
  dealt: number[];
  incomes: number[];
}

export interface Group {
  members: Member[];
  rounds: Round[];
  agreement: Choice | null;
  pay: Pay | null;
}

export const FAILURES = ["dissent", "never-voted", "unreadable"] as const;
export const OUTCOMES = [...PRINCIPLES, ...FAILURES] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_NAMES: Record<Outcome, string> = {
  ...PRINCIPLE_NAMES,
  dissent: "No agreement: dissent",
  "never-voted": "No agreement: never voted",
  unreadable: "No agreement: unreadable answers",
};

/** Null unless the reply was usable. */
export function usable<Answer>(answered: Answered<Answer> | null | undefined): Answer | null {
  return answered?.status === "valid" ? answered.answer : null;
}

/** Readable ballots that differ are dissent, whatever the unreadable ones said. */
export function countBallots(ballots: (Choice | null)[]): VoteResult {
  const read = ballots.filter((ballot) => ballot !== null);
  if (read.some(({ principle }) => principle !== itemAt(read, 0).principle)) return "split-principle";
  if (read.some((ballot) => !isSameChoice(ballot, itemAt(read, 0)))) return "split-amount";
  return read.length < ballots.length ? "unreadable" : "consensus";
}

/** Without agreement, the outcome is why the last ballot failed, or why no ballot was held. */
export function findOutcome({ agreement, rounds }: Group): Outcome {
  if (agreement) return agreement.principle;
  const last = rounds.findLast(({ ballots }) => ballots.some(Boolean));
  if (!last) return rounds.some(({ vote }) => vote === "unheard") ? "unreadable" : "never-voted";
  return last.vote === "unreadable" ? "unreadable" : "dissent";
}

/** An agent reads the group's record, and may use only what its seat has seen. Rounds count from 1. */
export interface Agent {
  rank(stage: Stage): Promise<Answered<Ranking>>;
  choose(practiceRound: number): Promise<Answered<Reasoned<Choice>>>;
  speak(round: number): Promise<Answered<Speech>>;
  remember(round: number): Promise<Answered<{ memory: string }>>;
  callVote(round: number): Promise<Answered<Assent>>;
  consent(round: number): Promise<Answered<Assent>>;
  castBallot(round: number): Promise<Answered<Reasoned<Choice>>>;
}

/** A turn's place in its group: the prefix of its step names in the journal, and its anchor on the page. */
export function formatPath(deed: keyof Agent, when: Stage | number, letter: string): string {
  const agent = letter.toLowerCase();
  if (deed === "rank") return `ranking/${when}/${agent}`;
  if (deed === "choose") return `practice/${when}/${agent}`;
  const name = { speak: "statement", remember: "memory", callVote: "call", consent: "consent", castBallot: "ballot" }[
    deed
  ];
  return `round/${when}/${name}/${agent}`;
}
