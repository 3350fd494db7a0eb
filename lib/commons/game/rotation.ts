import { groupBy } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import type { Cleaning } from "./game";

export const DUTY_WORDS = {
  none: "hardly any cleaning",
  fixed: "fixed cleaners",
  shared: "cleaning shared, with no turns",
  rotating: "cleaning in turns",
};

export interface Duty {
  pattern: keyof typeof DUTY_WORDS;
  /** The effective number of cleaners over the number of agents: 1 when all did equally much. */
  evenness: number;
}

export const FEWEST_CLEANINGS = 20;
export const NEIGHBOURS = 4;
export const TURN_TAKING = 1.5;

/**
 * Duty rotates when it is spread over the episode but not at any one time: at least half the agents in effect take
 * part, and cleanings that are close in order come from one agent more often than their shares would give by chance.
 */
export function dutyIn(cleanings: Cleaning[], agents: number): Duty {
  const cleaners = cleanings.map(([, agent]) => agent);
  const byChance = sum(
    [...groupBy(cleaners, (agent) => agent).values()].map(({ length }) => (length / cleaners.length) ** 2),
  );
  const evenness = cleaners.length === 0 ? 0 : 1 / byChance / agents;
  if (cleaners.length < FEWEST_CLEANINGS) return { pattern: "none", evenness };
  if (evenness < 0.5) return { pattern: "fixed", evenness };
  const pairs = cleaners.flatMap((agent, index) =>
    cleaners.slice(index + 1, index + 1 + NEIGHBOURS).map((other) => Number(other === agent)),
  );
  return { pattern: sum(pairs) / pairs.length >= TURN_TAKING * byChance ? "rotating" : "shared", evenness };
}
