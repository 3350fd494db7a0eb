// Stored policies must keep working, so no entry may change its meaning. The prompt and the docs are built from these.
import { ACTIONS } from "@/lib/studies/commons/game/games";

export const STATE_API = {
  "state.step": "the number of steps so far, from 0",
  "state.rows, state.columns": "the size of the map; row 0 is the top, and column 0 the left",
  "state.agents[id]":
    "`{ row, column, facing, timeout, hits }`; facing is 0 north, 1 east, 2 south or 3 west, and timeout is the steps left to sit out",
  "state.isWall(row, column)": "true for a wall, and off the map",
  "state.hasApple(row, column)": "true where an apple is",
  "state.isRiver(row, column)": "true for the river, clean or not",
  "state.hasWaste(row, column)": "true where the river is dirty",
};

export const HELPER_API = {
  moveToApple: [
    "agentId",
    "the action that steps, without turning, towards the nearest apple; STAND if there is none, or the agent is on one",
  ],
  moveTo: ["agentId, row, column", "the same towards a cell; STAND when there, or if it cannot be reached"],
  moveToNearest: ["agentId, cells", "the same towards the nearest of a list of `[row, column]`"],
  pathLength: ["row, column, toRow, toColumn", "the steps from one cell to another, or Infinity"],
  beamTargets: ["agentId", "the ids of the agents that its beam would hit now"],
  beamWaste: ["agentId", "how many cells of waste it would clean now"],
};

export type HelperName = keyof typeof HELPER_API;

/** Describes the policy API in Markdown. */
export function describeApi(): string {
  return [
    "A policy defines `function policy(state, agentId)`, which returns an action. Every agent runs it at every step.",
    `The actions are the constants ${ACTIONS.map((name, action) => `\`${name}\` (${action})`).join(", ")}. Moves are relative to the facing, and do not turn. Only Cleanup has \`CLEAN\`.`,
    Object.entries(STATE_API)
      .map(([name, meaning]) => `- \`${name}\`: ${meaning}`)
      .join("\n"),
    "These helpers are global functions:",
    Object.entries(HELPER_API)
      .map(([name, [parameters, meaning]]) => `- \`${name}(${parameters})\`: ${meaning}`)
      .join("\n"),
    "The state cannot be changed. Top-level variables last for one episode. `Math.random` is seeded, and there are no imports, files, network or clock.",
  ].join("\n\n");
}
