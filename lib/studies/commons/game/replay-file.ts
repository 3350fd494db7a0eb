import { z } from "zod";
import { Board } from "./board";
import { Game, type Place } from "./game";
import { GAME_NAMES, GAMES } from "./games";
import { computeMetrics, sumReturns, type Metrics } from "./metrics";

/** A hundred episodes. */
const MOST_STEPS = 100_000;

const chance = z.number().min(0).max(1).optional();

export const replaySchema = z
  .strictObject({
    game: z.enum(GAME_NAMES),
    settings: z.strictObject({ wasteChance: chance, regrowthChance: chance }).default({}),
    /** Seeds the random growth, and the starting positions if `start` is not given. */
    seed: z.string().max(1000).default("replay"),
    start: z
      .array(z.strictObject({ row: z.int(), column: z.int(), facing: z.int().min(0).max(3) }))
      .min(1)
      .max(100)
      .optional(),
    /** A string for each step, with a digit for each agent. */
    actions: z.array(z.string()).min(1).max(MOST_STEPS),
    expected: z.unknown().optional(),
  })
  .superRefine(({ game, start, actions }, context) => {
    const fault = (path: (string | number)[], message: string): void =>
      context.addIssue({ code: "custom", path, message });
    const [rules, board] = [GAMES[game], Board.of(GAMES[game].map)];
    for (const [index, { row, column }] of start?.entries() ?? [])
      if (board.isWall(board.cellAt(row, column))) fault(["start", index], "This is a wall, or off the map.");
    const agents = start?.length ?? rules.agents;
    const oneStep = new RegExp(`^[0-${rules.actions - 1}]{${agents}}$`);
    const wrong = actions.findIndex((step) => !oneStep.test(step));
    if (wrong >= 0)
      fault(["actions", wrong], `Give ${agents} digits from 0 to ${rules.actions - 1}, one for each agent.`);
  });

export type Replay = z.output<typeof replaySchema>;

/** Yields the game before its first step and after each step. The same object is mutated and yielded each time. */
export function* replaySteps({ game: name, settings, seed, start, actions }: Replay): Generator<Game> {
  const game = new Game({ ...GAMES[name], ...settings }, seed, start);
  yield game;
  for (const step of actions) {
    game.advance([...step].map(Number));
    yield game;
  }
}

export function gameAfter(replay: Replay): Game {
  return [...replaySteps(replay)][0] as Game;
}

export interface ReplayEnd {
  returns: number[];
  end: Place[];
  applesLeft: number;
  metrics: Metrics;
  wasteLeft?: number;
}

export function replayToEnd(replay: Replay): ReplayEnd {
  const game = gameAfter(replay);
  return {
    returns: sumReturns(game),
    end: game.players.map(({ row, column, facing }) => ({ row, column, facing })),
    applesLeft: game.appleCount,
    metrics: computeMetrics(game),
    ...(replay.game === "cleanup" && { wasteLeft: game.wasteCount }),
  };
}
