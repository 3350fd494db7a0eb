#!/usr/bin/env node
import path from "node:path";
import { CommanderError } from "commander";
import { hideAddresses } from "@/lib/base/hide-addresses";
import { isInputError, messageOf } from "@/lib/base/input-error";
import { EXIT, type ExitStatus } from "./exit-status";
import { buildProgram } from "./program";

// This file is built to dist/, one folder below the package's root.
process.env.EQUIPOISE_PACKAGE_ROOT = path.resolve(import.meta.dirname, "..");

async function runCommand(argv: string[]): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.done;
  try {
    await buildProgram((ended) => (status = ended)).parseAsync(argv);
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    console.error(hideAddresses(messageOf(error)));
    return isInputError(error) ? EXIT.badInput : EXIT.failed;
  }
}

const status = await runCommand(process.argv);
// Threads and kept-alive sockets would hold the process open, so it ends as soon as its output has been written.
process.stdout.write("", () => process.exit(status));
