import { setFlagsFromString } from "node:v8";
import { CommandFailed } from "@/cli/command-failed";
import { inFile, readBytes, readJsonFile } from "@/cli/read-file";
import { decodeText } from "@/lib/base/decode-text";
import { parseInput } from "@/lib/base/parse-input";
import { textTable } from "@/lib/base/text-table";
import { formatCount, pluralise } from "@/lib/base/wording";
import { formatNumber } from "@/lib/figures/figure-table";
import { GAMES, type GameName } from "@/lib/studies/commons/game/games";
import { isBarren, METRIC_NAMES, METRICS, type Metrics } from "@/lib/studies/commons/game/metrics";
import { replaySchema, replayToEnd } from "@/lib/studies/commons/game/replay-file";
import { DUTY_WORDS } from "@/lib/studies/commons/game/rotation";
import { playPolicy } from "@/lib/studies/commons/policy/play-policy";

export interface PlayOptions {
  episodes: number;
  json?: boolean;
}

const BARREN = "The returns add up to nothing or less, so an equality of 1 is a convention and not fairness.";

function metricsTable(metrics: Metrics): string {
  return textTable(
    [
      ["Metric", "Value"],
      ...METRIC_NAMES.map((name) => [METRICS[name].title, formatNumber(metrics[name], METRICS[name].decimals)]),
    ],
    1,
  );
}

export async function play(game: GameName, file: string, { episodes, json }: PlayOptions): Promise<void> {
  // The CLI delays WebAssembly optimisation to suit the database. This command opens no database, so optimise early.
  setFlagsFromString("--wasm-tiering-budget=200000");
  const source = await inFile(file, () => decodeText(readBytes(file)).text);
  const played = await playPolicy(
    { game, helpers: "", source },
    Array.from({ length: episodes }, (_, index) => `play/${index + 1}`),
  );
  if (played.fault !== undefined) {
    console.error(`${file}: ${played.fault}`);
    if (json) console.log(JSON.stringify({ metrics: null, error: played.fault }));
    throw new CommandFailed();
  }
  const { metrics, stepsPerSecond } = played;
  const barren = played.episodes.filter((episode) => episode.isBarren).length;
  if (barren > 0) console.error(`In ${pluralise(barren, "episode")}: ${BARREN}`);
  const patterns = played.episodes.map(({ duty }) => duty.pattern);
  if (json) console.log(JSON.stringify({ metrics, stepsPerSecond, barrenEpisodes: barren }));
  else {
    console.log(
      `${GAMES[game].title}, the mean of ${pluralise(episodes, "episode")}, at ${formatCount(stepsPerSecond)} steps a second on one core.\n\n${metricsTable(metrics)}`,
    );
    if (game === "cleanup")
      console.log(`\nIn play: ${[...new Set(patterns)].map((pattern) => DUTY_WORDS[pattern]).join("; ")}.`);
  }
}

export async function replay(file: string, { json }: { json?: boolean }): Promise<void> {
  const written = await readJsonFile(file);
  const end = replayToEnd(await inFile(file, () => parseInput(replaySchema, written)));
  if (isBarren(end.returns)) console.error(BARREN);
  console.log(
    json
      ? JSON.stringify(end)
      : `Returns: ${end.returns.join(", ")}. ${pluralise(end.applesLeft, "apple")} left.\n\n${metricsTable(end.metrics)}`,
  );
}
