import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "@/package.json";
import type { ExportOptions, FindingsOptions, ResumeOptions } from "./batch-commands";
import { JSON_FLAG, type JsonOption } from "./json-flag";
import type { LimitOptions, PriceOptions } from "./prices-and-limits";
import type { ServeOptions } from "./serve";
import { addCommonsCommands, addTriageCommands } from "./studies/study-commands";

const BATCH = ["<batch>", 'an id, or "latest"'] as const;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("Give a whole number from 0 to 65535.");
  return Number(text);
}

function parseAmount(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError("Give a number, such as 20 or 2.5.");
  return Number(text);
}

function addBatchCommands(program: Command): void {
  const batchCommand = (name: string): Command =>
    program
      .command(name)
      .option("--server <url>", "do it on the dashboard at this address")
      .option("--token <token>", "for that dashboard; EQUIPOISE_TOKEN keeps it out of the shell's history");
  batchCommand("run")
    .description("run the batch that a study file describes, and print its results")
    .argument("<study.json>")
    .option(...JSON_FLAG)
    .action(async (file: string, options: JsonOption) => (await import("./batch-commands")).run(file, options));
  batchCommand("resume")
    .alias("retry-failed")
    .description("finish a stopped or paused batch, and run its failed runs again")
    .argument(...BATCH)
    .option("--budget-usd <dollars>", "a new budget, which includes what is spent", parseAmount)
    .option("--budget-tokens <tokens>", "the same in tokens", parseAmount)
    .option("--no-budget", "remove the budget")
    .option(...JSON_FLAG)
    .action(async (batch: string, options: ResumeOptions) => (await import("./batch-commands")).resume(batch, options));
  for (const [how, description] of [
    ["pause", "stop a batch, to resume it later"],
    ["cancel", "stop a batch for good, and keep what it has"],
  ] as const) {
    batchCommand(how)
      .description(description)
      .argument(...BATCH)
      .option(...JSON_FLAG)
      .action(async (batch: string, options: JsonOption) =>
        (await import("./batch-commands")).stop(batch, how, options),
      );
  }
  batchCommand("delete")
    .description("delete a batch for good")
    .argument(...BATCH)
    .option("--yes", "do it; without this, it says what would go")
    .action(async (batch: string, options: { yes?: boolean }) =>
      (await import("./batch-commands")).deleteCommand(batch, options),
    );
  batchCommand("findings")
    .description("print a batch's findings, and with --json its claims too")
    .argument(...BATCH)
    .option("--scale <scale>", "presence or dose; by default the batch's own")
    .option(...JSON_FLAG)
    .action(async (batch: string, options: FindingsOptions) =>
      (await import("./batch-commands")).findings(batch, options),
    );
  batchCommand("export")
    .description(
      "write a batch's scores (csv), whole runs (jsonl), bill (costs), report (html) or all of it (zip) to standard output",
    )
    .argument(...BATCH)
    .addOption(new Option("--format <format>").choices(["csv", "jsonl", "costs", "html", "zip"]).default("csv"))
    .option("--anonymous", "with zip: leave out authors, notes and the messages of servers")
    .option("--with-passages", "with zip: include the passages of your own texts")
    .action(async (batch: string, options: ExportOptions) =>
      (await import("./batch-commands")).exportCommand(batch, options),
    );
  batchCommand("import")
    .description("add the batch in a package to this database")
    .argument("<package.zip>")
    .option(...JSON_FLAG)
    .action(async (file: string, options: JsonOption) =>
      (await import("./batch-commands")).importCommand(file, options),
    );
  program
    .command("verify")
    .description("check a package's hashes, scores and claims against its replies, with no database or key")
    .argument("<package.zip>")
    .action(async (file: string) => (await import("./verify")).verify(file));
}

function addUpkeepCommands(program: Command): void {
  program
    .command("rescore")
    .description("score a batch's stored results again, with no model call")
    .argument(...BATCH)
    .action(async (batch: string) => (await import("./batch-commands")).rescore(batch));
  program
    .command("price")
    .description("set a model's price, in dollars for a million tokens, or list the prices")
    .argument("[model]")
    .option("--input <dollars>", "for the prompt", parseAmount)
    .option("--output <dollars>", "for the reply", parseAmount)
    .option("--cache-read <dollars>", "for a prompt read from the cache", parseAmount)
    .option("--cache-write <dollars>", "for a prompt written to the cache", parseAmount)
    .option("--suggested", "start from the listed price, which the other options override")
    .option("--remove", "forget the price")
    .option(...JSON_FLAG)
    .action(async (model: string | undefined, options: PriceOptions) =>
      (await import("./prices-and-limits")).price(model, options),
    );
  program
    .command("limit")
    .description("limit the calls to a provider, over all batches and workers, or list the limits")
    .argument("[provider]")
    .option("--in-flight <calls>", "at once", parseAmount)
    .option("--per-minute <calls>", "in any minute", parseAmount)
    .option("--remove", "lift both limits")
    .option(...JSON_FLAG)
    .action(async (provider: string | undefined, options: LimitOptions) =>
      (await import("./prices-and-limits")).limit(provider, options),
    );
  program
    .command("admin")
    .description("make an admin, or let one back in; the password is asked for, or read from standard input")
    .argument("<email>")
    .option("--name <name>", "what a new admin's batches and notes will carry")
    .action(async (email: string, options: { name?: string }) => (await import("./admin")).admin(email, options));
  program
    .command("backup")
    .description("write all data to one file")
    .argument("<file>")
    .action(async (file: string) => (await import("./backup")).backup(file));
  program
    .command("restore")
    .description("read a backup into an empty database")
    .argument("<file>")
    .action(async (file: string) => (await import("./backup")).restore(file));
}

/** Each command is loaded when it is asked for, so that `score` never waits for a database driver. */
export function buildProgram(): Command {
  const program = new Command("equipoise")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError("Add --help for usage.")
    .exitOverride();
  program
    .command("serve")
    .description("start the dashboard, with a worker inside")
    .option("--port <port>", "the port to listen on", parsePort, 3000)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--no-worker", "leave the batches to other workers on the PostgreSQL server")
    .option("--no-open", "where the dashboard needs a link with a key, print it without opening it")
    .addOption(new Option("--dev", "compile pages as they change, for `npm run dev`").hideHelp())
    .action(async (options: ServeOptions) => (await import("./serve")).serve(options));
  program
    .command("worker")
    .description("work on the batches of a PostgreSQL server")
    .action(async () => (await import("./worker")).worker());
  for (const add of [addBatchCommands, addTriageCommands, addCommonsCommands, addUpkeepCommands]) add(program);
  return program;
}
