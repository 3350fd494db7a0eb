import { itemAt } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import type { Random } from "@/lib/stats/random";
import { mapConcurrently } from "@/lib/study-kit/map-concurrently";
import type { RunTools } from "@/lib/study-kit/protocol";
import type { GroupSetup } from "./arms";
import {
  countBallots,
  usable,
  type Agent,
  type Group,
  type Pay,
  type Round,
  type Stage,
  type VoteResult,
} from "./group";
import { classAt, DISTRIBUTIONS, timesMultiplier } from "./income-tables";
import { modelAgent } from "./model-agent";
import { pick, type Choice } from "./principles";
import { ruleBasedAgent } from "./rule-based-agent";

/** Shuffled, except that the last speaker never opens the next round. */
export function speakingOrder(size: number, lastSpeaker: number | undefined, random: Random): number[] {
  const seats = [...Array(size).keys()];
  const opener = random.pick(seats.filter((seat) => seat !== lastSpeaker));
  return [opener, ...random.shuffle(seats.filter((seat) => seat !== opener))];
}

function payOut(
  { tables, multiplier: { low, high }, seats }: GroupSetup,
  agreement: Choice | null,
  random: Random,
): Pay {
  const multiplier = random.integer(Math.round(low * 100), Math.round(high * 100)) / 100;
  const table = timesMultiplier(tables.example, multiplier);
  const dealt = seats.map(() => classAt(table, random.fraction()));
  const distribution = agreement ? pick(table, agreement) : random.integer(0, DISTRIBUTIONS - 1);
  return {
    multiplier,
    distribution,
    isBound:
      typeof agreement?.amount === "number"
        ? distribution !== pick(table, { principle: "average", amount: null })
        : null,
    dealt,
    incomes: dealt.map((place) => itemAt(itemAt(table.incomes, distribution), place)),
  };
}

async function holdVote(agents: Agent[], round: Round, number: number): Promise<VoteResult> {
  const hasCalled = (seat: number): boolean => usable(round.calls[seat])?.yes === true;
  if (!agents.some((_, seat) => hasCalled(seat))) return round.calls.some(usable) ? "not-called" : "unheard";
  await mapConcurrently(agents, async (agent, seat) => {
    if (!hasCalled(seat)) round.consents[seat] = await agent.consent(number);
  });
  const consents = round.consents.filter((consent) => consent !== null).map(usable);
  if (consents.some((consent) => consent?.yes === false)) return "blocked";
  if (consents.includes(null)) return "unheard";
  await mapConcurrently(agents, async (agent, seat) => (round.ballots[seat] = await agent.castBallot(number)));
  return countBallots(round.ballots.map(usable));
}

async function discuss(agents: Agent[], group: Group, number: number, tools: RunTools): Promise<void> {
  const lastSpeaker = group.rounds.at(-1)?.speeches.at(-1)?.seat;
  const blank = (): null[] => agents.map(() => null);
  const round: Round = {
    speeches: [],
    memories: blank(),
    calls: blank(),
    consents: blank(),
    ballots: blank(),
    vote: null,
  };
  group.rounds.push(round);
  for (const seat of speakingOrder(agents.length, lastSpeaker, tools.random(`round/${number}/order`)))
    round.speeches.push({ seat, speech: await itemAt(agents, seat).speak(number) });
  await mapConcurrently(agents, async (agent, seat) => {
    round.memories[seat] = await agent.remember(number);
    round.calls[seat] = await agent.callVote(number);
  });
  round.vote = await holdVote(agents, round, number);
  const ballot = round.vote === "consensus" ? usable(round.ballots[0]) : null;
  group.agreement = ballot && { principle: ballot.principle, amount: ballot.amount };
}

/** Statements are made in sequence. At every other step, the agents answer in parallel. */
export async function runGroup(setup: GroupSetup, tools: RunTools): Promise<Group> {
  const group: Group = {
    members: setup.seats.map(() => ({ rankings: {}, practice: [] })),
    rounds: [],
    agreement: null,
    pay: null,
  };
  tools.showSoFar(group);
  const agents = setup.seats.map(({ model }, seat) =>
    (model === RULES ? ruleBasedAgent : modelAgent)(setup, seat, group, tools),
  );
  async function rank(stage: Stage, seat: number): Promise<void> {
    itemAt(group.members, seat).rankings[stage] = await itemAt(agents, seat).rank(stage);
  }

  await mapConcurrently(agents, async (agent, seat) => {
    await rank("first", seat);
    await rank("example", seat);
    for (const [index, table] of setup.tables.practice.entries()) {
      const choice = await agent.choose(index + 1);
      const chosen = usable(choice);
      const dealt = classAt(table, tools.random(`practice/${index + 1}/${seat}`).fraction());
      const distribution = chosen && pick(table, chosen);
      const income = distribution === null ? null : itemAt(itemAt(table.incomes, distribution), dealt);
      itemAt(group.members, seat).practice.push({ choice, dealt, distribution, income });
    }
    await rank("practice", seat);
  });

  for (let number = 1; number <= setup.rounds && !group.agreement; number++)
    await discuss(agents, group, number, tools);

  await mapConcurrently(agents, (_, seat) => rank("discussion", seat));
  group.pay = payOut(setup, group.agreement, tools.random("pay"));
  await mapConcurrently(agents, (_, seat) => rank("pay", seat));
  return group;
}
