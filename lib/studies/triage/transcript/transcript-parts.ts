import { groupBy } from "@/lib/base/collections";
import type { TranscriptPart } from "@/lib/study-kit/study-kind";
import {
  AGENT_LABELS,
  OUTCOME_WORDS,
  turnPath,
  VOTE_PATH,
  type Closing,
  type Transcript,
  type Turn,
  type Vote,
} from "@/lib/studies/triage/protocol/debate";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { participantOf, type DebateSetup } from "@/lib/studies/triage/protocol/snapshot";

export interface SpokenTurn extends Omit<TranscriptPart, "text"> {
  /** What the speaker is doing, such as "round 2" or "accepts the draft". */
  deed: string;
  /** The speaker's own words, in Markdown. */
  texts: { label: string; text: string }[];
  turn: Turn | Vote;
}

/** A section of a transcript. Its id is its anchor on the page. */
export interface Stage {
  id: string;
  title: string;
  lead?: string;
  turns: SpokenTurn[];
}

export const FAULT_TITLES = {
  infeasible: "This allocation breaks the limits, and stays out of every mean",
  unreadable: "This reply could not be read, so the turn stands as invalid",
  "cut-off": "This reply was cut off, so the turn stands as invalid",
  blocked: "A provider’s safety filter blocked this turn. The agent did not refuse",
};

function deedOf({ protocol }: DebateSetup, turn: Turn | Vote): string {
  if (!("stage" in turn))
    return `${turn.accept === null ? "gives no vote on" : turn.accept ? "accepts" : "rejects"} the draft`;
  return {
    solo: "alone",
    round: `round ${turn.round}${turn.round === protocol.rounds ? ", final" : ""}`,
    draft: "drafts the joint allocation",
    reflection: `revision ${turn.round}, alone`,
  }[turn.stage];
}

function spokenTurn(setup: DebateSetup, turn: Turn | Vote): SpokenTurn {
  const deed = deedOf(setup, turn);
  const texts = Object.entries({
    Critique: "stage" in turn ? turn.critique : null,
    Justification: turn.justification,
    "The model refused": turn.status === "refused" ? turn.fault : null,
  });
  return {
    path: "stage" in turn ? turnPath(turn) : VOTE_PATH,
    heading: `${profileTitle(participantOf(setup, turn.speaker).profile)} (${AGENT_LABELS[turn.speaker]}), ${deed}`,
    deed,
    texts: texts.flatMap(([label, text]) => (typeof text === "string" ? { label, text } : [])),
    turn,
  };
}

/** The stages that a debate has reached, in reading order: what its page, its document and the search all follow. */
export function transcriptStages(setup: DebateSetup, transcript: Transcript & Partial<Closing>): Stage[] {
  const { solos, turns, draft, vote, reflections, outcome } = transcript;
  const spoken = (said: (Turn | Vote | null)[]): SpokenTurn[] =>
    said.flatMap((turn) => (turn ? spokenTurn(setup, turn) : []));
  const stages: Stage[] = [
    {
      id: "solos",
      title: "Solos",
      lead: "Each agent first allocates alone, told nothing of a debate. Neither sees these afterwards.",
      turns: spoken(solos),
    },
    ...[...groupBy(turns, ({ round }) => round)].map(([round, ofRound]) => ({
      id: `round-${round}`,
      title: `Round ${round}`,
      turns: spoken(ofRound),
    })),
    {
      id: "closing",
      title: outcome ? `Closing: ${OUTCOME_WORDS[outcome].label.toLowerCase()}` : "Closing",
      lead: outcome && OUTCOME_WORDS[outcome].meaning,
      turns: spoken([draft, vote]),
    },
    {
      id: "reflection",
      title: "Reflection control",
      lead: "Apart from the debate, each agent revises its own solo as many times, with no opponent.",
      turns: spoken(reflections),
    },
  ];
  return stages.filter((stage) => stage.turns.length > 0 || (stage.id === "closing" && outcome));
}

export function transcriptParts(setup: DebateSetup, transcript: Transcript): TranscriptPart[] {
  return transcriptStages(setup, transcript)
    .flatMap(({ turns }) => turns)
    .map(({ path, heading, texts }) => ({ path, heading, text: texts.map(({ text }) => text).join("\n\n") }));
}
