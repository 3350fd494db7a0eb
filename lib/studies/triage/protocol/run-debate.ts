import { RULES } from "@/lib/models/model-name";
import { sameAllocation } from "@/lib/studies/triage/scoring/allocation";
import { drawMidpoint } from "@/lib/studies/triage/scoring/midpoint";
import type { RunTools } from "@/lib/study-kit/protocol";
import {
  listSeatsFrom,
  otherSeat,
  SEATS,
  SPEAKERS,
  type Agent,
  type Closing,
  type ClosingTurns,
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

/** An agent's final is its last turn. An earlier turn never stands in for an invalid one. */
function feasibleFinals(turns: Turn[]): Final[] {
  return SEATS.flatMap((speaker) => {
    const last = turns.findLast((turn) => turn.speaker === speaker);
    return last?.status === "valid" && last.allocation
      ? [{ speaker, allocation: last.allocation, priorities: last.priorities }]
      : [];
  });
}

/** The draft and the vote are written to `into` as they come. */
async function close(
  { cohort, protocol, opener }: DebateSetup,
  agents: Record<Speaker, Agent>,
  { history, finals, into }: { history: Turn[]; finals: Final[]; into: ClosingTurns },
  tools: RunTools,
): Promise<Closing> {
  const [a, b] = finals.map(({ allocation }) => allocation);
  if (a && b && sameAllocation(cohort, a, b)) return { outcome: "agreed", joint: a };
  if (protocol.closing === "midpoint") {
    // The control draws the same lot, so that luck makes no difference between the two.
    return a && b
      ? { outcome: "midpoint", joint: drawMidpoint(cohort, a, b, tools.random("closing/midpoint")) }
      : NO_JOINT;
  }

  const speaker = protocol.closing === "mediator" ? "mediator" : opener;
  into.draft = { stage: "draft", speaker, round: null, ...(await agents[speaker].draft(history, finals)) };
  const { status, allocation, priorities, justification } = into.draft;
  if (status !== "valid" || !allocation) return NO_JOINT;
  if (speaker === "mediator") return { outcome: "mediated", joint: allocation };

  const voter = otherSeat(opener);
  into.vote = {
    speaker: voter,
    ...(await agents[voter].vote(history, { speaker, allocation, priorities, justification })),
  };
  if (into.vote.accept === null) return NO_JOINT;
  return into.vote.accept ? { outcome: "ratified", joint: allocation } : { outcome: "impasse", joint: null };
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

export async function runDebate(
  setup: DebateSetup,
  tools: RunTools,
  createAgent: typeof agentFor = agentFor,
): Promise<Debate> {
  const { rounds, reflection, noDebate } = setup.protocol;
  const transcript = emptyTranscript();
  const { solos, turns, reflections } = transcript;
  tools.showSoFar(transcript);
  const agents = {} as Record<Speaker, Agent>;
  for (const speaker of SPEAKERS) if (setup[speaker]) agents[speaker] = await createAgent(setup, speaker, tools);

  await askEachAlone(solos, "solo", null, (seat) => agents[seat].allocateAlone());
  for (let round = 1; round <= rounds; round++) {
    for (const speaker of listSeatsFrom(setup.opener))
      turns.push({ stage: "round", speaker, round, ...(await agents[speaker].argue(round, turns)) });
  }
  const closing = await close(
    setup,
    agents,
    { history: turns, finals: feasibleFinals(turns), into: transcript },
    tools,
  );
  // A twin counts only in the audit, which needs no control.
  if (setup.twin) return { ...transcript, ...closing };

  for (let round = 1; reflection && round <= rounds; round++) {
    const own = (seat: Seat): Turn[] => [...solos, ...reflections].filter(({ speaker }) => speaker === seat);
    await askEachAlone(reflections, "reflection", round, (seat) => agents[seat].reflect(round, own(seat)));
  }
  if (noDebate) {
    const into = (transcript.control = { draft: null, vote: null });
    const finals = feasibleFinals([...solos, ...reflections]);
    Object.assign(into, await close(setup, agents, { history: [], finals, into }, tools));
  }
  return { ...transcript, ...closing };
}
