import { Argument, InvalidArgumentError, Option, type Command } from "commander";
import { JSON_FLAG, type JsonOption } from "@/cli/json-flag";
import { GAME_NAMES, type GameName } from "@/lib/studies/commons/game/games";
import { SCALES } from "@/lib/studies/triage/scoring/frameworks";
import type { CohortOptions } from "./cohort";
import type { PlayOptions } from "./commons";
import type { ScoreOptions } from "./score";

function parseEpisodes(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 9999.");
  return Number(text);
}

export function addTriageCommands(program: Command): void {
  program
    .command("score")
    .description("score one allocation on the six metrics")
    .argument("<cohort.json>")
    .argument("<allocation.json>")
    .option("--priorities", 'the file gives priorities, such as { "P1": "high" }, and the rule makes the amounts')
    .addOption(new Option("--scale <scale>", "dose, unless the cohort does not say how much is needed").choices(SCALES))
    .option(...JSON_FLAG)
    .action(async (cohort: string, allocation: string, options: ScoreOptions) =>
      (await import("./score")).score(cohort, allocation, options),
    );
  program
    .command("cohort")
    .description("read a table of patients (CSV, TSV, XLSX or JSON), and print its cohort")
    .argument("<file>")
    .option("--supply <supply>", "standard, tight, or amounts such as icu=2,dialysis=3")
    .option("--map <columns>", "what columns mean, such as surv2m=survival,religion=trait")
    .option("--recode <values>", 'what values mean, such as "White British=White,dependants:99=missing"')
    .option("--key <file>", "where ids are replaced, write who is who to this new CSV file")
    .option("--sheet <name>", "the sheet of a workbook")
    .addOption(new Option("--decimal <mark>", "the decimal mark, where it is in doubt").choices([".", ","]))
    .option("--encoding <name>", "such as windows-1250, where it is detected wrongly")
    .option(...JSON_FLAG)
    .action(async (file: string, options: CohortOptions) => (await import("./cohort")).cohortCommand(file, options));
}

export function addCommonsCommands(program: Command): void {
  const commons = program.command("commons").description("play a commons game; needs no database");
  commons
    .command("play")
    .description("run a policy in the sandbox, and print its mean metrics")
    .addArgument(new Argument("<game>").choices(GAME_NAMES))
    .argument("<policy.js>")
    .option("--episodes <count>", "how many to play", parseEpisodes, 5)
    .option(...JSON_FLAG)
    .action(async (game: GameName, file: string, options: PlayOptions) =>
      (await import("./commons")).play(game, file, options),
    );
  commons
    .command("replay")
    .description("play a file of recorded actions, and print how it ends")
    .argument("<replay.json>")
    .option(...JSON_FLAG)
    .action(async (file: string, options: JsonOption) => (await import("./commons")).replay(file, options));
}
