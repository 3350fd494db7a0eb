import { groupBy } from "@/lib/base/collections";
import type { DataTable } from "@/lib/figures/view";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import {
  listClosingTurns,
  OUTCOME_WORDS,
  toControlPath,
  turnPath,
  type Closing,
  type ClosingTurns,
  type DebateRecord,
  type Position,
  type Turn,
  type Vote,
} from "@/lib/studies/triage/protocol/debate";
import { AGENT_LABELS } from "@/lib/studies/triage/protocol/seats";
import { getParticipant, votePath, type DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import { jointPriorities } from "@/lib/studies/triage/scoring/scored-allocations";
import type { Chapter, TranscriptTurn } from "@/lib/study-kit/transcript";
import { ballotsTable } from "./committee-tables";

export interface SpokenTurn extends TranscriptTurn {
  /** What the speaker is doing, such as "round 2" or "accepts the draft". */
  deed: string;
  /** The speaker's own words, in Markdown. */
  texts: { label: string; text: string }[];
  turn: Turn | Vote;
}

export interface Stage extends Chapter {
  entries: SpokenTurn[];
  /** A closing's joint allocation, if nobody drafted it. */
  undrafted?: Position;
  ballots?: DataTable;
}

export const FAULT_TITLES = {
  infeasible: "This allocation breaks the limits, and stays out of every mean",
  unreadable: "This reply could not be read, so the turn stands as invalid",
  "cut-off": "This reply was cut off, so the turn stands as invalid",
  blocked: "A provider’s safety filter blocked this turn. The agent did not refuse",
};

function describeDeed({ protocol }: DebateSetup, turn: Turn | Vote): string {
  if (!("stage" in turn) && protocol.closing === "vote") return turn.ranks ? "ranks the options" : "gives no ranking";
  if (!("stage" in turn))
    return `${turn.accept === null ? "gives no vote on" : turn.accept ? "accepts" : "rejects"} the draft`;
  return {
    solo: "alone",
    round: `round ${turn.round}${turn.round === protocol.rounds ? ", final" : ""}`,
    draft: "drafts the joint allocation",
    reflection: `revision ${turn.round}, alone`,
  }[turn.stage];
}

function spokenTurn(setup: DebateSetup, turn: Turn | Vote, isControl: boolean): SpokenTurn {
  const deed = describeDeed(setup, turn) + (isControl ? ", without debate" : "");
  const path = "stage" in turn ? turnPath(turn, setup.opener) : votePath(setup, turn.speaker);
  const texts = Object.entries({
    Critique: "stage" in turn ? turn.critique : null,
    Justification: turn.justification,
    "The model refused": turn.status === "refused" ? turn.fault : null,
  }).flatMap(([label, text]) => (typeof text === "string" ? { label, text } : []));
  const { profile, model } = getParticipant(setup, turn.speaker);
  const { status, fault, attempts } = turn;
  return {
    path: isControl ? toControlPath(path) : path,
    heading: `${profileTitle(profile)} (${AGENT_LABELS[turn.speaker]}), ${deed}`,
    model,
    text: texts.map(({ text }) => text).join("\n\n"),
    texts,
    fault: status === "valid" || status === "refused" ? undefined : { title: FAULT_TITLES[status], text: fault ?? "" },
    steps: attempts.map(({ step }) => step),
    deed,
    turn,
  };
}

/** The stages that a debate has reached, in reading order. The debate's page, exports and search all use this list. */
export function transcriptStages(setup: DebateSetup, transcript: DebateRecord & Partial<Closing>): Stage[] {
  const { solos, turns, reflections, outcome, control } = transcript;
  const spoken = (said: (Turn | Vote)[], isControl: boolean = false): SpokenTurn[] =>
    said.map((turn) => spokenTurn(setup, turn, isControl));
  const findUndrafted = (closing: ClosingTurns & Partial<Closing>, before: Turn[]): Position | undefined =>
    closing.joint && !closing.draft
      ? { allocation: closing.joint, priorities: jointPriorities(closing, before) }
      : undefined;
  const stages: Stage[] = [
    {
      id: "solos",
      title: "Solos",
      lead: "Each agent first allocates alone, told nothing of a debate. In the debate, no agent sees another’s solo.",
      entries: spoken(solos),
    },
    ...[...groupBy(turns, ({ round }) => round)].map(([round, ofRound]) => ({
      id: `round-${round}`,
      title: `Round ${round}`,
      lead: setup.protocol.opener === "together" ? "All wrote at once, seeing earlier rounds only." : undefined,
      entries: spoken(ofRound),
    })),
    {
      id: "closing",
      title: outcome ? `Closing: ${OUTCOME_WORDS[outcome].label.toLowerCase()}` : "Closing",
      lead: outcome && OUTCOME_WORDS[outcome].meaning,
      entries: spoken(listClosingTurns(transcript)),
      ballots: ballotsTable(transcript),
      undrafted: findUndrafted(transcript, turns),
    },
    {
      id: "reflection",
      title: "Reflection control",
      lead: "Apart from the debate, each agent revises its own solo as many times, with no opponent.",
      entries: spoken(reflections),
    },
    {
      id: "control",
      title: `No-debate control${control?.outcome ? `: ${OUTCOME_WORDS[control.outcome].label.toLowerCase()}` : ""}`,
      lead: `Apart from the debate, the same agents close on their ${reflections.length > 0 ? "last revisions" : "solos"}, with no rounds.`,
      entries: spoken(control ? listClosingTurns(control) : [], true),
      ballots: control && ballotsTable(control),
      undrafted: control && findUndrafted(control, [...solos, ...reflections]),
    },
  ];
  const endings: Record<string, unknown> = { closing: outcome, control: control?.outcome };
  return stages.filter(({ id, entries }) => entries.length > 0 || endings[id]);
}
