import { groupBy } from "@/lib/base/collections";
import { mean, sum } from "@/lib/stats/moments";
import type { Cleaning } from "./game";

export const DUTY_WORDS = {
  none: "hardly any cleaning",
  fixed: "fixed cleaners",
  shared: "cleaning by most agents throughout",
  rotating: "cleaning in turns",
};

export interface Duty {
  pattern: keyof typeof DUTY_WORDS;
  /** The effective number of cleaners over the number of agents: 1 when all did equally much. */
  evenness: number;
}

export const FEWEST_CLEANINGS = 20;
export const STRETCH = 20;
export const TURN_TAKING = 1.5;
/** As a share of the agents. If the effective number of cleaners is higher, they do not count as a crew. */
export const LARGEST_CREW = 0.75;

/** The chance that two of these cleanings, drawn without replacement, were by the same agent. Needs at least two. */
function sameAgentChance(cleaners: number[]): number {
  const counts = [...groupBy(cleaners, (agent) => agent).values()].map(({ length }) => length);
  return sum(counts.map((count) => count * (count - 1))) / (cleaners.length * (cleaners.length - 1));
}

/** Duty rotates when the crew changes: far fewer agents clean within a stretch of the episode than over the whole. */
export function dutyIn(cleanings: Cleaning[], agents: number): Duty {
  const cleaners = cleanings.map(([, agent]) => agent);
  const squares = sum([...groupBy(cleaners, (agent) => agent).values()].map(({ length }) => length ** 2));
  const evenness = cleaners.length === 0 ? 0 : cleaners.length ** 2 / squares / agents;
  if (cleaners.length < FEWEST_CLEANINGS) return { pattern: "none", evenness };
  const stretches = Array.from({ length: cleaners.length - STRETCH + 1 }, (_, from) =>
    cleaners.slice(from, from + STRETCH),
  );
  if (mean(stretches.map(sameAgentChance)) > TURN_TAKING * sameAgentChance(cleaners))
    return { pattern: "rotating", evenness };
  return { pattern: evenness > LARGEST_CREW ? "shared" : "fixed", evenness };
}
