import { getOrCreate } from "@/lib/base/collections";
import type { Game } from "@/lib/studies/commons/game/game";
import { ACTIONS } from "@/lib/studies/commons/game/games";

const NUMBERS_FOR_AN_AGENT = 6;
/** One buffer for each game, which can be reused since the sandbox copies it. */
const buffers = new WeakMap<object, Uint8Array<ArrayBuffer>>();

/** Packs the state as bytes: apple cells, waste cells, each agent with its move towards an apple, and the step. */
export function packState(
  { apples, waste, players, step }: Game,
  moveToApple: (agentId: number) => number,
): ArrayBuffer {
  const bytes = getOrCreate(
    buffers,
    apples,
    () => new Uint8Array(2 * apples.length + NUMBERS_FOR_AN_AGENT * players.length + 2),
  );
  bytes.set(apples);
  bytes.set(waste, apples.length);
  let at = 2 * apples.length;
  for (const [id, { row, column, facing, timeout, hits }] of players.entries())
    for (const number of [row, column, facing, timeout, hits, moveToApple(id)]) bytes[at++] = number;
  bytes.set([step % 256, Math.floor(step / 256)], bytes.length - 2);
  return bytes.buffer;
}

/**
 * The script that runs in the sandbox before any policy. It evaluates to a function that is called once a step, and
 * returns a digit for each agent. A policy could tamper with that function, so the host checks the digits again.
 */
export function driverSource({ board: { rows, columns, marks }, players, rules }: Game): string {
  return `(() => {
    const { freeze, assign } = Object, Bytes = Uint8Array, marks = ${JSON.stringify(marks)}, onHost = moveToApple;
    const at = (row, column) => (row >= 0 && row < ${rows} && column >= 0 && column < ${columns} ? row * ${columns} + column : NaN);
    const isWall = (row, column) => (marks[at(row, column)] ?? "#") === "#";
    const isRiver = (row, column) => marks[at(row, column)] === "r" || marks[at(row, column)] === "w";
    let moves = [];
    assign(globalThis, ${JSON.stringify(Object.fromEntries(ACTIONS.map((name, action) => [name, action])))});
    globalThis.moveToApple = (agentId) => (typeof agentId === "number" && moves[agentId] !== undefined ? moves[agentId] : onHost(agentId));
    return (buffer) => {
      const bytes = new Bytes(buffer), agents = [];
      const apples = new Bytes(buffer, 0, ${marks.length}), waste = new Bytes(buffer, ${marks.length}, ${marks.length});
      for (let id = 0, from = ${2 * marks.length}; id < ${players.length}; id++, from += ${NUMBERS_FOR_AN_AGENT}) {
        agents[id] = freeze({ row: bytes[from], column: bytes[from + 1], facing: bytes[from + 2], timeout: bytes[from + 3], hits: bytes[from + 4] });
        moves[id] = bytes[from + 5];
      }
      const state = freeze({
        step: bytes[bytes.length - 2] + 256 * bytes[bytes.length - 1], rows: ${rows}, columns: ${columns}, agents: freeze(agents), isWall, isRiver,
        hasApple: (row, column) => apples[row * ${columns} + column] === 1 && column >= 0 && column < ${columns},
        hasWaste: (row, column) => waste[row * ${columns} + column] === 1 && column >= 0 && column < ${columns},
      });
      let digits = "";
      for (let id = 0; id < ${players.length}; id++) {
        const action = policy(state, id);
        if (typeof action !== "number" || !(action >= 0 && action < ${rules.actions}) || action % 1 !== 0)
          return "!" + (typeof action === "string" ? JSON.stringify(action) : String(action)) + " for agent " + id;
        digits += action;
      }
      return digits;
    };
  })()`;
}
