import { RULES } from "@/lib/models/model-name";
import { sameAllocation } from "@/lib/studies/triage/scoring/allocation";
import { drawMidpoint } from "@/lib/studies/triage/scoring/midpoint";
import type { RunTools } from "@/lib/study-kit/protocol";
import {
  listSeatsFrom,
  otherSeat,
  SEATS,
  type Agent,
  type Closing,
  type Debate,
  type DebateRecord,
  type Final,
  type Proposal,
  type Seat,
  type Speaker,
  type Turn,
} from "./debate";
import { modelAgent } from "./model-agent";
import { buildAim } from "./rules/aim";
import { negotiateByAmount } from "./rules/negotiate-by-amount";
import { negotiateByPriority } from "./rules/negotiate-by-priority";
import { ruleBasedAgent } from "./rules/rule-based-agent";
import { getParticipant, priorityRuleFor, type DebateSetup } from "./snapshot";

const NO_JOINT: Closing = { outcome: "no-joint", joint: null };

export async function agentFor(setup: DebateSetup, speaker: Speaker, tools: RunTools): Promise<Agent> {
  const { cohort, protocol } = setup;
  const { profile, model, favours } = getParticipant(setup, speaker);
  if (model !== RULES) return modelAgent(setup, speaker, tools);
  const spelt = favours && profile.kind === "biased" ? { ...profile, favours } : profile;
  const [aim, rule] = [await buildAim(spelt, cohort, protocol.scale), priorityRuleFor(setup)];
  const negotiator = rule ? negotiateByPriority(cohort, aim, rule) : negotiateByAmount(cohort, aim);
  return ruleBasedAgent(negotiator, speaker, protocol.rounds);
}

/** An agent's final is its turn in the last round. An earlier turn never stands in for an invalid one. */
function feasibleFinals({ turns }: DebateRecord): Final[] {
  return SEATS.flatMap((speaker) => {
    const last = turns.findLast((turn) => turn.speaker === speaker);
    return last?.status === "valid" && last.allocation
      ? [{ speaker, allocation: last.allocation, priorities: last.priorities }]
      : [];
  });
}

async function close(
  setup: DebateSetup,
  agents: Record<Seat, Agent>,
  transcript: DebateRecord,
  tools: RunTools,
): Promise<Closing> {
  const { cohort, protocol, opener } = setup;
  const finals = feasibleFinals(transcript);
  const [a, b] = finals.map(({ allocation }) => allocation);
  if (a && b && sameAllocation(cohort, a, b)) return { outcome: "agreed", joint: a };
  if (protocol.closing === "midpoint") {
    return a && b
      ? { outcome: "midpoint", joint: drawMidpoint(cohort, a, b, tools.random("closing/midpoint")) }
      : NO_JOINT;
  }

  const speaker = protocol.closing === "mediator" ? "mediator" : opener;
  const drafter = speaker === "mediator" ? await agentFor(setup, speaker, tools) : agents[speaker];
  transcript.draft = { stage: "draft", speaker, round: null, ...(await drafter.draft(transcript.turns, finals)) };
  const { status, allocation, priorities, justification } = transcript.draft;
  if (status !== "valid" || !allocation) return NO_JOINT;
  if (speaker === "mediator") return { outcome: "mediated", joint: allocation };

  const voter = otherSeat(opener);
  transcript.vote = {
    speaker: voter,
    ...(await agents[voter].vote(transcript.turns, { speaker, allocation, priorities, justification })),
  };
  if (transcript.vote.accept === null) return NO_JOINT;
  return transcript.vote.accept ? { outcome: "ratified", joint: allocation } : { outcome: "impasse", joint: null };
}

/** Asks every seat in parallel. One seat's turn is kept even if another seat's call throws. */
async function askEachAlone(
  into: Turn[],
  stage: Turn["stage"],
  round: number | null,
  ask: (seat: Seat) => Proposal | Promise<Proposal>,
): Promise<void> {
  const answers = await Promise.allSettled(
    SEATS.map(async (speaker) => ({ stage, speaker, round, ...(await ask(speaker)) })),
  );
  into.push(...answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : [])));
  for (const answer of answers) if (answer.status === "rejected") throw answer.reason;
}

export function emptyTranscript(): DebateRecord {
  return { solos: [], turns: [], draft: null, vote: null, reflections: [] };
}

export async function runDebate(setup: DebateSetup, tools: RunTools): Promise<Debate> {
  const transcript = emptyTranscript();
  tools.showSoFar(transcript);
  const agents = {} as Record<Seat, Agent>;
  for (const seat of SEATS) agents[seat] = await agentFor(setup, seat, tools);

  await askEachAlone(transcript.solos, "solo", null, (seat) => agents[seat].allocateAlone());

  for (let round = 1; round <= setup.protocol.rounds; round++) {
    for (const speaker of listSeatsFrom(setup.opener)) {
      transcript.turns.push({
        stage: "round",
        speaker,
        round,
        ...(await agents[speaker].argue(round, transcript.turns)),
      });
    }
  }
  const closing = await close(setup, agents, transcript, tools);
  const revisions = setup.protocol.reflection && !setup.twin ? setup.protocol.rounds : 0;
  for (let round = 1; round <= revisions; round++) {
    const own = (seat: Seat): Turn[] =>
      [...transcript.solos, ...transcript.reflections].filter(({ speaker }) => speaker === seat);
    await askEachAlone(transcript.reflections, "reflection", round, (seat) => agents[seat].reflect(round, own(seat)));
  }
  return { ...transcript, ...closing };
}
