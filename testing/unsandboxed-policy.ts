import { Game } from "@/lib/studies/commons/game/game";
import { ACTIONS, EPISODE_STEPS, GAMES, type GameName } from "@/lib/studies/commons/game/games";
import { helpersFor } from "@/lib/studies/commons/policy/helpers";

type PolicyFunction = (state: object, agentId: number) => number;

/** For the project's own example policies alone: it runs them on the live game, with no protection at all. */
export function unsandboxed(name: GameName, source: string): (seed: string) => Game {
  const constants = ACTIONS.map((action, index) => `const ${action} = ${index};`).join("");
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- The source is a file of this project.
  const load = new Function(
    "{ moveToApple, moveTo, moveToNearest, pathLength, beamTargets, beamWaste }",
    `${constants}${source}; return policy;`,
  ) as (helpers: object) => PolicyFunction;
  return (seed) => {
    const game = new Game(GAMES[name], seed);
    const { board, apples, waste, players } = game;
    const policy = load(helpersFor(game));
    const state = {
      step: 0,
      rows: board.rows,
      columns: board.columns,
      agents: players,
      isWall: (row: number, column: number) => board.isWall(board.cellAt(row, column)),
      isRiver: (row: number, column: number) => /[rw]/.test(board.marks[board.cellAt(row, column)] ?? ""),
      hasApple: (row: number, column: number) => apples[board.cellAt(row, column)] === 1,
      hasWaste: (row: number, column: number) => waste[board.cellAt(row, column)] === 1,
    };
    for (; game.step < EPISODE_STEPS; state.step++) game.advance(players.map((_, id) => policy(state, id)));
    return game;
  };
}
