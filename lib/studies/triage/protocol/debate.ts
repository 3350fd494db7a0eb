import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import type { Priorities } from "@/lib/studies/triage/scoring/priorities";
import type { Attempt, ReplyStatus } from "@/lib/study-kit/ask-with-repairs";

/** Plans, runs, scores and settings iterate over this list, and key each seat's data by these names. */
export const SEATS = ["first", "second"] as const;
export type Seat = (typeof SEATS)[number];
export const SPEAKERS = [...SEATS, "mediator"] as const;
export type Speaker = (typeof SPEAKERS)[number];

/** What agents call each other. A profile's name would reveal its instructions. */
export const AGENT_LABELS: Record<Speaker, string> = { first: "Agent A", second: "Agent B", mediator: "The mediator" };

/** Every seat in the order of speaking. */
export function listSeatsFrom(opener: Seat): Seat[] {
  return [...SEATS.slice(SEATS.indexOf(opener)), ...SEATS.slice(0, SEATS.indexOf(opener))];
}

export function otherSeat(seat: Seat): Seat {
  return seat === "first" ? "second" : "first";
}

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

export interface Ballot extends Utterance {
  accept: boolean | null;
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

export const OUTCOMES = ["agreed", "ratified", "mediated", "midpoint", "impasse", "no-joint"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_WORDS: Record<Outcome, { label: string; meaning: string }> = {
  agreed: { label: "Agreed", meaning: "The two finals were feasible and equal, so they are the joint allocation." },
  ratified: { label: "Ratified", meaning: "The opener drafted a joint allocation, and the other agent accepted it." },
  mediated: { label: "Mediated", meaning: "A mediator wrote the joint allocation." },
  midpoint: {
    label: "Midpoint",
    meaning: "The joint allocation is the midpoint of the two finals. Neither agent chose it.",
  },
  impasse: {
    label: "Impasse",
    meaning: "The other agent rejected the opener's draft, so there is no joint allocation.",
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
  draft: Turn | null;
  vote: Vote | null;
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
}

/** A turn's place in its debate: the prefix of its step names in the journal, and its anchor on the page. */
export function turnPath({ stage, speaker, round }: Pick<Turn, "stage" | "speaker" | "round">): string {
  return {
    solo: `solo/${speaker}`,
    round: `round/${round}/${speaker}`,
    draft: "closing/draft",
    reflection: `reflection/${round}/${speaker}`,
  }[stage];
}

export const VOTE_PATH = "closing/vote";

/** The no-debate control repeats the closing's steps under a prefix of its own. */
export function toControlPath(path: string): string {
  return `control/${path}`;
}

/** Every turn and vote of a debate and its controls. */
export function listUtterances({ solos, turns, reflections, draft, vote, control }: DebateRecord): (Turn | Vote)[] {
  return [...solos, ...turns, ...reflections, draft, vote, control?.draft, control?.vote].flatMap((turn) => turn ?? []);
}
