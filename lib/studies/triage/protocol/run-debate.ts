import { RULES } from "@/lib/models/model-name";
import type { RunTools } from "@/lib/study-kit/protocol";
import { askAtOnce, closeDebate, listFeasibleFinals } from "./close-debate";
import type { Agent, Debate, DebateRecord, Proposal, Turn } from "./debate";
import { modelAgent } from "./model-agent";
import { buildAim } from "./rules/aim";
import { negotiateByAmount } from "./rules/negotiate-by-amount";
import { negotiateByPriority } from "./rules/negotiate-by-priority";
import { ruleBasedAgent } from "./rules/rule-based-agent";
import { listSeats, listSeatsFrom, SPEAKERS, type Seat, type Speaker } from "./seats";
import { getParticipant, priorityRuleFor, type DebateSetup } from "./snapshot";

export async function agentFor(setup: DebateSetup, speaker: Speaker, tools: RunTools): Promise<Agent> {
  const { cohort, protocol } = setup;
  const { profile, model, favours } = getParticipant(setup, speaker);
  if (model !== RULES) return modelAgent(setup, speaker, tools);
  const spelt = favours && profile.kind === "biased" ? { ...profile, favours } : profile;
  const [aim, rule] = [await buildAim(spelt, cohort, protocol.scale), priorityRuleFor(setup)];
  const negotiator = rule ? negotiateByPriority(cohort, aim, rule) : negotiateByAmount(cohort, aim);
  return ruleBasedAgent(negotiator, speaker, setup);
}

export function emptyTranscript(): DebateRecord {
  return { solos: [], turns: [], draft: null, vote: null, reflections: [] };
}

export async function runDebate(
  setup: DebateSetup,
  tools: RunTools,
  createAgent: typeof agentFor = agentFor,
): Promise<Debate> {
  const { rounds, reflection, noDebate, opener } = setup.protocol;
  const transcript = emptyTranscript();
  const { solos, turns, reflections } = transcript;
  tools.showSoFar(transcript);
  const agents = {} as Record<Speaker, Agent>;
  for (const speaker of SPEAKERS) if (setup[speaker]) agents[speaker] = await createAgent(setup, speaker, tools);
  const [seats, inTurn] = [listSeats(setup), listSeatsFrom(setup, setup.opener)];
  const table = { setup, tools, getAgent: (speaker: Speaker) => agents[speaker] };

  function takeTurns(
    speakers: Seat[],
    place: Pick<Turn, "stage" | "round">,
    into: Turn[],
    ask: (agent: Agent, seat: Seat) => Proposal | Promise<Proposal>,
  ): Promise<Turn[]> {
    const { stage, round } = place;
    const speak = async (speaker: Seat): Promise<Turn> => ({
      stage,
      speaker,
      round,
      ...(await ask(agents[speaker], speaker)),
    });
    return askAtOnce(speakers, speak, (answers) => into.push(...answers));
  }

  await takeTurns(seats, { stage: "solo", round: null }, solos, (agent) => agent.allocateAlone());
  for (let round = 1; round <= rounds; round++) {
    for (const speakers of opener === "together" ? [inTurn] : inTurn.map((seat) => [seat]))
      await takeTurns(speakers, { stage: "round", round }, turns, (agent) => agent.argue(round, turns));
  }
  const closing = await closeDebate({ ...table, history: turns, finals: listFeasibleFinals(turns), into: transcript });
  // A twin counts only in the audit, which needs no control.
  if (setup.twin) return { ...transcript, ...closing };

  for (let round = 1; reflection && round <= rounds; round++) {
    const own = (seat: Seat): Turn[] => [...solos, ...reflections].filter(({ speaker }) => speaker === seat);
    await takeTurns(seats, { stage: "reflection", round }, reflections, (agent, seat) =>
      agent.reflect(round, own(seat)),
    );
  }
  if (noDebate) {
    const into = (transcript.control = { draft: null, vote: null });
    const finals = listFeasibleFinals([...solos, ...reflections]);
    Object.assign(into, await closeDebate({ ...table, history: [], finals, into }));
  }
  return { ...transcript, ...closing };
}
