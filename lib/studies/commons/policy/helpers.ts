import { MOVE_TURNS, type Game, type Player } from "@/lib/studies/commons/game/game";
import { STAND } from "@/lib/studies/commons/game/games";
import type { HelperName } from "./policy-api";

/** Arguments come from code that a model wrote, so each is checked. */
export type Helpers = Record<HelperName, (...args: never[]) => number | number[]>;

export function helpersFor(game: Game): Helpers & { moveToApple(agentId: number): number } {
  const { board, players } = game;

  function getPlayer(agentId: unknown): Player {
    const player = typeof agentId === "number" && players[agentId];
    if (!player) throw new TypeError(`A helper's first argument is an agent's id, from 0 to ${players.length - 1}.`);
    return player;
  }

  function getCell(row: unknown, column: unknown): number {
    if (!Number.isInteger(row) || !Number.isInteger(column))
      throw new TypeError("A row and a column must be whole numbers.");
    return board.cellAt(row as number, column as number);
  }

  function moveToward(player: Player, cell: number): number {
    const heading = board.routesFrom(game.cellOf(player)).firstStep[cell] ?? -1;
    return heading < 0 ? STAND : MOVE_TURNS.indexOf((heading - player.facing + 4) % 4);
  }

  function moveToFirst(player: Player, wanted: Uint8Array): number {
    const { order } = board.routesFrom(game.cellOf(player));
    for (let index = 0; index < order.length; index++) {
      if (wanted[order[index] as number]) return moveToward(player, order[index] as number);
    }
    return STAND;
  }

  return {
    moveToApple(agentId: unknown) {
      const player = getPlayer(agentId);
      return game.appleCount === 0 ? STAND : moveToFirst(player, game.apples);
    },
    moveTo: (agentId: unknown, row: unknown, column: unknown) => moveToward(getPlayer(agentId), getCell(row, column)),
    moveToNearest(agentId: unknown, cells: unknown) {
      const player = getPlayer(agentId);
      if (!Array.isArray(cells) || !cells.every(Array.isArray))
        throw new TypeError("moveToNearest takes a list of [row, column].");
      const wanted = new Uint8Array(board.marks.length);
      for (const [row, column] of cells as unknown[][]) wanted[getCell(row, column)] = 1;
      return moveToFirst(player, wanted);
    },
    pathLength(row: unknown, column: unknown, toRow: unknown, toColumn: unknown) {
      const [from, to] = [getCell(row, column), getCell(toRow, toColumn)];
      const distance = board.isWall(from) ? -1 : (board.routesFrom(from).distance[to] ?? -1);
      return distance < 0 ? Infinity : distance;
    },
    beamTargets: (agentId: unknown) => game.listTargets(getPlayer(agentId)).map((target) => players.indexOf(target)),
    beamWaste: (agentId: unknown) => game.beamCells(getPlayer(agentId)).filter((cell) => game.waste[cell]).length,
  };
}
