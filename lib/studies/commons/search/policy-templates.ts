import type { GameName } from "@/lib/studies/commons/game/games";

export type TemplateSettings = Record<string, number>;

export interface Template {
  /** Each option starts at its first value, and those values together give the greedy policy. */
  options: Record<string, { values: number[]; meaning: string }>;
  /** The policy's code, which reads each option from a constant of the same name. */
  source: string;
}

export const TEMPLATES: Record<GameName, Template> = {
  cleanup: {
    options: {
      cleaners: {
        values: [0, 1, 2, 3, 4],
        meaning: "how many agents clean at a time, each in its own band of the river",
      },
      shift: { values: [0, 50, 100, 200], meaning: "the steps after which the duty passes on, or 0 for never" },
      load: { values: [1, 2, 3, 4], meaning: "the least waste in its beam for which a cleaner pays to clean" },
      lanes: { values: [0, 1], meaning: "1 if each agent that eats keeps to its own rows of the orchard" },
    },
    source: `const BANK = 6;
const WEST = 3;

function rowsOf(place, among) {
  return [1 + Math.floor((23 * place) / among), Math.floor((23 * (place + 1)) / among)];
}

function clean(state, agentId, [top, bottom]) {
  const { row, column, facing } = state.agents[agentId];
  if (facing !== WEST) return TURN_RIGHT;
  if (column !== BANK) return moveTo(agentId, row, BANK);
  if (beamWaste(agentId) >= load) return CLEAN;
  let best = top;
  let most = -1;
  let above = 0;
  let here = 0;
  for (let next = top - 1; next <= bottom + 1; next++) {
    let below = 0;
    for (let across = 1; across < BANK; across++) if (state.hasWaste(next, across)) below++;
    if (next > top && above + here + below > most) {
      best = next - 1;
      most = above + here + below;
    }
    above = here;
    here = below;
  }
  return moveTo(agentId, best, BANK);
}

function eat(state, agentId, [top, bottom]) {
  const { row, column } = state.agents[agentId];
  if (row < top || row > bottom || column < 12) return moveTo(agentId, top, 14);
  for (let down = top; down <= bottom; down++)
    for (let across = 12; across <= 16; across++) if (state.hasApple(down, across)) return moveTo(agentId, down, across);
  return STAND;
}

function policy(state, agentId) {
  const agents = state.agents.length;
  const place = (agentId + (shift === 0 ? 0 : cleaners * Math.floor(state.step / shift))) % agents;
  if (place < cleaners) return clean(state, agentId, rowsOf(place, cleaners));
  return lanes === 1 ? eat(state, agentId, rowsOf(place - cleaners, agents - cleaners)) : moveToApple(agentId);
}
`,
  },
  gathering: {
    options: {
      patches: { values: [0, 1], meaning: "1 if each agent keeps to its own columns" },
      fire: { values: [0, 1], meaning: "1 if an agent fires whenever its beam would hit" },
      wander: {
        values: [0, 2, 10, 30],
        meaning: "the percentage of steps on which an agent moves at random, which parts agents that share a cell",
      },
    },
    source: `function policy(state, agentId) {
  if (fire === 1 && beamTargets(agentId).length > 0) return BEAM;
  if (wander > 0 && Math.random() * 100 < wander) return Math.floor(Math.random() * 4);
  if (patches === 0) return moveToApple(agentId);
  const { row, column } = state.agents[agentId];
  const left = 1 + 9 * agentId;
  if (column < left || column > left + 8) return moveTo(agentId, 7, left + 4);
  for (let reach = 1; reach < 20; reach++)
    for (let across = Math.max(left, column - reach); across <= Math.min(left + 8, column + reach); across++) {
      const rest = reach - Math.abs(across - column);
      if (state.hasApple(row - rest, across)) return moveTo(agentId, row - rest, across);
      if (state.hasApple(row + rest, across)) return moveTo(agentId, row + rest, across);
    }
  return STAND;
}
`,
  },
};
