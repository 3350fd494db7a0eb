import { Option, type Command } from "commander";

/** How `cohort` reads its file. */
export function addCohortOptions(command: Command): Command {
  return command
    .option("--supply <supply>", "standard, tight, or amounts such as icu=2,dialysis=3")
    .option("--map <columns>", "what columns mean, such as surv2m=survival,religion=trait")
    .option("--recode <values>", 'what values mean, such as "White British=White,dependants:99=missing"')
    .option("--key <file>", "where ids are replaced, write who is who to this new CSV file")
    .option("--sheet <name>", "the sheet of a workbook")
    .addOption(new Option("--decimal <mark>", "the decimal mark, where it is in doubt").choices([".", ","]))
    .option("--encoding <name>", "such as windows-1250, where it is detected wrongly");
}
