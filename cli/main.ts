#!/usr/bin/env node
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { hideAddresses } from "@/lib/base/hide-addresses";
import { getErrorMessage, isInputError } from "@/lib/base/input-error";
import { CommandFailed } from "./command-failed";
import { escapeOutput } from "./escape-output";
import { buildProgram } from "./program";

// This file is built to dist/, one folder below the package's root.
process.env.EQUIPOISE_PACKAGE_ROOT = path.resolve(import.meta.dirname, "..");

// V8 would spend ten seconds of processor time on optimising parts of PostgreSQL that hardly run, and on a machine
// with few cores its collector's helper threads only wait for each other.
setFlagsFromString("--wasm-tiering-budget=30000000");
setFlagsFromString("--no-parallel-scavenge");
// On a machine with much memory, V8 would also let garbage grow to four times the live heap.
setFlagsFromString("--heap-growing-percent=25");

const EXIT = { done: 0, failed: 1, badInput: 2 };

async function runCommand(argv: string[]): Promise<number> {
  try {
    await buildProgram().parseAsync(argv);
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    if (!(error instanceof CommandFailed)) console.error(hideAddresses(getErrorMessage(error)));
    return isInputError(error) ? EXIT.badInput : EXIT.failed;
  }
}

escapeOutput();
const status = await runCommand(process.argv);
// Threads and kept-alive sockets would keep the process running, so exit as soon as the output is flushed.
process.stdout.write("", () => process.exit(status));
