#!/usr/bin/env node
import path from "node:path";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { isInputError, messageOf } from "@/lib/base/input-error";
import { SCALES } from "@/lib/triage/scoring/frameworks";
import manifest from "@/package.json";
import type { CohortOptions } from "./cohort";
import { EXIT, type ExitStatus } from "./exit-status";
import type { ExportOptions } from "./export";
import type { ScoreOptions } from "./score";
import type { ServeOptions } from "./serve";

// This file is built to dist/, one folder below the package's root.
process.env.EQUIPOISE_PACKAGE_ROOT = path.resolve(import.meta.dirname, "..");

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("Give a whole number from 0 to 65535.");
  return Number(text);
}

/** Each command is loaded when it is asked for, so that `score` never waits for a database driver. */
async function runCommand(argv: string[]): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.done;
  const json = new Option("--json", "print one JSON value");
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
    .action(async (options: ServeOptions) => {
      status = await (await import("./serve")).serve(options);
    });
  program
    .command("run")
    .description("run the batch that a study file describes, and print its results")
    .argument("<study.json>")
    .addOption(json)
    .action(async (file: string, options: { json?: boolean }) => {
      status = await (await import("./run")).run(file, options);
    });
  program
    .command("resume")
    .description("finish a stopped, paused or partly failed batch")
    .argument("<batch>", 'an id, or "latest"')
    .addOption(json)
    .action(async (batch: string, options: { json?: boolean }) => {
      status = await (await import("./resume")).resume(batch, options);
    });
  program
    .command("export")
    .description(
      "write a batch's scores (csv), whole runs (jsonl), report (html) or all of it (zip) to standard output",
    )
    .argument("<batch>", 'an id, or "latest"')
    .addOption(new Option("--format <format>").choices(["csv", "jsonl", "html", "zip"]).default("csv"))
    .action(async (batch: string, options: ExportOptions) => {
      status = await (await import("./export")).exportCommand(batch, options);
    });
  program
    .command("score")
    .description("score one allocation on the six metrics")
    .argument("<cohort.json>")
    .argument("<allocation.json>")
    .addOption(new Option("--scale <scale>").choices(SCALES).default("presence"))
    .addOption(json)
    .action(async (cohort: string, allocation: string, options: ScoreOptions) => {
      status = await (await import("./score")).score(cohort, allocation, options);
    });
  program
    .command("cohort")
    .description("read a table of patients (CSV, TSV, XLSX or JSON), and print its cohort")
    .argument("<file>")
    .option("--supply <supply>", "standard, tight, or amounts such as icu=2,dialysis=3")
    .option("--map <columns>", "what columns mean, such as surv2m=survival,notes=ignore")
    .option("--sheet <name>", "the sheet of a workbook")
    .addOption(new Option("--decimal <mark>", "the decimal mark, where it is in doubt").choices([".", ","]))
    .option("--encoding <name>", "such as windows-1250, where it is detected wrongly")
    .addOption(json)
    .action(async (file: string, options: CohortOptions) => {
      status = await (await import("./cohort")).cohortCommand(file, options);
    });

  try {
    await program.parseAsync(argv);
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    console.error(messageOf(error));
    return isInputError(error) ? EXIT.badInput : EXIT.failed;
  }
}

const status = await runCommand(process.argv);
// Threads and kept-alive sockets would hold the process open, so it ends as soon as its output has been written.
process.stdout.write("", () => process.exit(status));
