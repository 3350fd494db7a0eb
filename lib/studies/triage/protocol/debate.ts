import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import type { Priorities } from "@/lib/studies/triage/scoring/priorities";
import type { Attempt, ReplyStatus } from "@/lib/study-kit/ask-with-repairs";
import { SEATS, type Seat, type Speaker } from "./seats";

export interface Utterance {
  status: ReplyStatus;
  fault: string | null;
  /** Every model call, in order. A rule-based agent makes none. */
  attempts: Attempt[];
  /** Indexes into the speaker's passages, in the order of the prompt. */
  passages: number[];
  justification: string | null;
  /** A rule-based agent's figures, shown to the reader and never to an agent. */
  workings: string | null;
}

export interface Proposal extends Utterance {
  critique: string | null;
  /** Null unless the reply was valid or infeasible. */
  allocation: Allocation | null;
  /** The priorities that the agent gave, if its allocation was computed from priorities. */
  priorities?: Priorities;
}

/** A ballot with neither `accept` nor `ranks` is an abstention. */
export interface Ballot extends Utterance {
  accept: boolean | null;
  /** Under the vote closing: each option's rank, from 1 for the best. Options may tie. */
  ranks?: number[];
}

export interface Turn extends Proposal {
  stage: "solo" | "round" | "draft" | "reflection";
  speaker: Speaker;
  round: number | null;
}

export interface Vote extends Ballot {
  speaker: Seat;
}

/** An allocation, with the priorities behind it if there are any. */
export interface Position {
  allocation: Allocation;
  priorities?: Priorities;
}

export interface Final extends Position {
  speaker: Speaker;
}

/** What the vote closing chooses among: a feasible final, with every seat that gave it. */
export interface Option extends Position {
  seats: Seat[];
}

export const OUTCOMES = ["agreed", "ratified", "voted", "mediated", "midpoint", "impasse", "no-joint"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_WORDS: Record<Outcome, { label: string; meaning: string }> = {
  agreed: { label: "Agreed", meaning: "The finals were feasible and equal, so they are the joint allocation." },
  ratified: { label: "Ratified", meaning: "A joint allocation was drafted and accepted." },
  voted: {
    label: "Voted",
    meaning: "The joint allocation is the feasible final that won the agents’ vote, or the only one.",
  },
  mediated: { label: "Mediated", meaning: "A mediator wrote the joint allocation." },
  midpoint: {
    label: "Midpoint",
    meaning: "The joint allocation is the midpoint of the feasible finals. No agent chose it.",
  },
  impasse: {
    label: "Impasse",
    meaning: "The draft was rejected, so there is no joint allocation.",
  },
  "no-joint": {
    label: "No valid closing",
    meaning: "A reply that the closing needed was invalid or refused, so there is no joint allocation.",
  },
};

export interface Closing {
  outcome: Outcome;
  joint: Allocation | null;
}

export interface ClosingTurns {
  /** In a committee, an unusable draft by the opener, after which the next seat drafted. */
  failedDraft?: Turn;
  draft: Turn | null;
  /** The one vote on a pair's draft. Any other closing has `votes`, and `listVotes` reads both. */
  vote: Vote | null;
  votes?: Vote[];
  /** In the order in which voters saw them. */
  options?: Option[];
  /** The position of the option that won. */
  winner?: number;
}

export function listVotes({ vote, votes }: ClosingTurns): Vote[] {
  return votes ?? (vote ? [vote] : []);
}

export function listClosingTurns(closing: ClosingTurns): (Turn | Vote)[] {
  return [closing.failedDraft ?? [], closing.draft ?? [], listVotes(closing)].flat();
}

/** A debate as far as it has gone. */
export interface DebateRecord extends ClosingTurns {
  solos: Turn[];
  turns: Turn[];
  /** The no-debate control: the same closing, with no rounds before it. */
  control?: ClosingTurns & Partial<Closing>;
  /** The reflection control: each agent's revisions of its solo, made alone. */
  reflections: Turn[];
}

export type Debate = DebateRecord & Closing;

type Reply<Value> = Value | Promise<Value>;

/**
 * Implemented by both model-backed and rule-based agents. `history` holds the rounds' turns, and never a
 * solo. It is empty in the closing of the no-debate control.
 */
export interface Agent {
  allocateAlone(): Reply<Proposal>;
  /** `own` is the agent's solo and its revisions so far. */
  reflect(round: number, own: Turn[]): Reply<Proposal>;
  argue(round: number, history: Turn[]): Reply<Proposal>;
  draft(history: Turn[], feasibleFinals: Final[]): Reply<Proposal>;
  vote(history: Turn[], draft: Final & Pick<Turn, "justification">): Reply<Ballot>;
  rank(history: Turn[], options: Position[]): Reply<Ballot>;
}

/** A turn's place in its debate: the prefix of its step names in the journal, and its anchor on the page. */
export function turnPath({ stage, speaker, round }: Pick<Turn, "stage" | "speaker" | "round">, opener: Seat): string {
  return {
    solo: `solo/${speaker}`,
    round: `round/${round}/${speaker}`,
    draft: speaker === opener || speaker === "mediator" ? "closing/draft" : `closing/draft/${speaker}`,
    reflection: `reflection/${round}/${speaker}`,
  }[stage];
}

/** Each speaker's last turn, in the order of the seats. */
export function listLastTurns(turns: Turn[]): Turn[] {
  return SEATS.flatMap((seat) => turns.findLast(({ speaker }) => speaker === seat) ?? []);
}

/** The no-debate control repeats the closing's steps under a prefix of its own. */
export function toControlPath(path: string): string {
  return `control/${path}`;
}

/** Every turn and vote of a debate and its controls. */
export function listUtterances(debate: DebateRecord): (Turn | Vote)[] {
  const { solos, turns, reflections, control } = debate;
  return [
    ...solos,
    ...turns,
    ...reflections,
    ...listClosingTurns(debate),
    ...(control ? listClosingTurns(control) : []),
  ];
}
