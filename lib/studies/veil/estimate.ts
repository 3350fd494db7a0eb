import { RULES } from "@/lib/models/model-name";
import { sum } from "@/lib/stats/moments";
import type { CallEstimate, TokenEstimate } from "@/lib/study-kit/protocol";
import type { VeilSnapshot } from "./arms";
import { STAGE_NAMES } from "./group";
import { PRACTICE_ROUNDS } from "./income-tables";

const OUTSIDE_DISCUSSION = STAGE_NAMES.length + PRACTICE_ROUNDS;
/** Calls per agent in a round: a statement, a memory and whether to call a vote. A vote adds a consent and a ballot. */
const IN_A_ROUND = 3;
/** Guesses, in tokens. */
const TOKENS = { rules: 600, alone: 1200, memory: 700, statement: 150, reply: 220 };

const usualRounds = (rounds: number): number => Math.ceil(rounds / 2);
const usualCalls = (rounds: number): number => OUTSIDE_DISCUSSION + usualRounds(rounds) * IN_A_ROUND + 2;

/** `agents` counts the model-backed agents in all groups. `usual` assumes agreement halfway through the rounds. */
export function countCalls({
  agents,
  rounds,
  repairs,
}: {
  agents: number;
  rounds: number;
  repairs: number;
}): CallEstimate {
  return {
    fewest: agents * (OUTSIDE_DISCUSSION + IN_A_ROUND + Math.min(1, (rounds - 1) * IN_A_ROUND)),
    usual: agents * usualCalls(rounds),
    most: agents * (OUTSIDE_DISCUSSION + rounds * (IN_A_ROUND + 2)) * (repairs + 1),
  };
}

export function estimateCalls({ arms, groups, size, rounds, repairs }: VeilSnapshot): CallEstimate {
  return countCalls({
    agents: sum(arms.map(({ pool }) => (pool.includes(RULES) ? 0 : groups * size))),
    rounds,
    repairs,
  });
}

export function estimateTokens({ arms, groups, size, rounds }: VeilSnapshot): TokenEstimate[] {
  const each = usualCalls(rounds);
  const alone = OUTSIDE_DISCUSSION - 2;
  const heard = ((usualRounds(rounds) + 1) / 2) * size * TOKENS.statement;
  const input = each * TOKENS.rules + alone * TOKENS.alone + (each - alone) * (TOKENS.memory + heard);
  return arms.flatMap(({ pool }) => {
    const agents = (groups * size) / pool.length;
    return pool
      .filter((model) => model !== RULES)
      .map((model) => ({ model, calls: agents * each, input: agents * input, output: agents * each * TOKENS.reply }));
  });
}
