// The entry point of the worker threads that run untrusted code.
import { Game } from "@/lib/studies/commons/game/game";
import { GAMES, type GameName } from "@/lib/studies/commons/game/games";
import { computeMetrics, isBarren, sumReturns, type Metrics } from "@/lib/studies/commons/game/metrics";
import { dutyIn, type Duty } from "@/lib/studies/commons/game/rotation";
import { driverSource, packState } from "./driver-source";
import { helpersFor } from "./helpers";
import { CodeFault, Sandbox } from "./sandbox";

const LONGEST_FEEDBACK = 8000;

export interface EpisodeTask {
  game: GameName;
  helpers: string;
  source: string;
  seed: string;
  steps: number;
}

export interface Episode {
  metrics: Metrics;
  returns: number[];
  /** For each agent, the number of CLEAN actions that cleared waste. */
  cleans: number[];
  isBarren: boolean;
  duty: Duty;
  /** The digits of every step, with a space between steps. */
  actions: string;
  seconds: number;
}

export type Faulted<Value> = (Value & { fault?: undefined }) | { fault: string };

async function faulted<Value>(work: () => Promise<Value>): Promise<Faulted<Value>> {
  try {
    return (await work()) as Faulted<Value>;
  } catch (error) {
    if (error instanceof CodeFault) return { fault: error.message };
    throw error;
  }
}

function hasFunction(sandbox: Sandbox, name: string): boolean {
  return sandbox.context.dump(sandbox.load(`typeof ${name} === "function"`, "check")) === true;
}

async function playEpisode({ game: name, helpers: library, source, seed, steps }: EpisodeTask): Promise<Episode> {
  const game = new Game(GAMES[name], seed);
  const [sandbox, helpers, { actions: choices, agents }] = [await Sandbox.open(seed), helpersFor(game), game.rules];
  const startedAt = performance.now();
  for (const [helper, work] of Object.entries(helpers)) sandbox.offer(helper, work);
  const drive = sandbox.load(driverSource(game), "driver");
  sandbox.load(library, "helpers");
  if (hasFunction(sandbox, "policy"))
    throw new CodeFault("The helpers define policy, which is for the synthesiser to write.");
  sandbox.load(source, "policy");
  if (!hasFunction(sandbox, "policy")) throw new CodeFault("It does not define function policy(state, agentId).");

  const [valid, actions] = [new RegExp(`^[0-${choices - 1}]{${agents}}$`), [] as string[]];
  try {
    while (game.step < steps) {
      const digits = sandbox.callForText(drive, () =>
        sandbox.context.newArrayBuffer(packState(game, helpers.moveToApple)),
      );
      if (!valid.test(digits))
        throw new CodeFault(
          `It returned ${digits.slice(1, 100)}. An action is a whole number from 0 to ${choices - 1}.`,
        );
      actions.push(digits);
      game.advance(digits.split("").map(Number));
    }
  } catch (error) {
    throw error instanceof CodeFault ? new CodeFault(`At step ${game.step}: ${error.message}`) : error;
  }
  const returns = sumReturns(game);
  return {
    metrics: computeMetrics(game),
    returns,
    cleans: returns.map((_, id) => game.cleanings.filter(([, agent]) => agent === id).length),
    isBarren: isBarren(returns),
    duty: dutyIn(game.cleanings, agents),
    actions: actions.join(" "),
    seconds: (performance.now() - startedAt) / 1000,
  };
}

export function play(task: EpisodeTask): Promise<Faulted<Episode>> {
  return faulted(() => playEpisode(task));
}

export interface FeedbackTask {
  source: string;
  results: object;
}

export function feedback({ source, results }: FeedbackTask): Promise<Faulted<{ text: string }>> {
  return faulted(async () => {
    const sandbox = await Sandbox.open("feedback");
    sandbox.load(source, "feedback");
    if (!hasFunction(sandbox, "feedback")) throw new CodeFault("It does not define function feedback(results).");
    const call = sandbox.load(
      '(json) => { const text = feedback(JSON.parse(json)); return typeof text === "string" ? text : ""; }',
      "driver",
    );
    const text = sandbox.callForText(call, () => sandbox.context.newString(JSON.stringify(results)));
    if (text.trim() === "" || text.length > LONGEST_FEEDBACK)
      throw new CodeFault(`feedback must return a string of 1 to ${LONGEST_FEEDBACK} characters.`);
    return { text };
  });
}
