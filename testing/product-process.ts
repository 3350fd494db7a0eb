import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Environment } from "@/lib/settings";

export const COMMAND = path.resolve("dist", "equipoise.js");
const PRODUCT_SETTING = /^(EQUIPOISE_|ANTHROPIC_|OPENAI_|OLLAMA_|DATABASE_URL$)/;

export function temporaryFolder(): string {
  return fs.mkdtempSync(path.join(os.tmpdir(), "equipoise-test-"));
}

export interface Ending {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface ProductProcess {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<Ending>;
}

/** With only the settings given: a developer's own keys never reach a test. */
export function productEnvironment(settings: Environment): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !PRODUCT_SETTING.test(name));
  return { ...Object.fromEntries(inherited), ...settings } as NodeJS.ProcessEnv;
}

/** The built command, away from the project's own `.env`. */
export function startCommand(args: string[], settings: Environment, cwd: string = os.tmpdir()): ProductProcess {
  const child = spawn(process.execPath, [COMMAND, ...args], { cwd, env: productEnvironment(settings) });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const)
    child[stream].setEncoding("utf8").on("data", (text: string) => (output[stream] += text));
  return { child, ended: once(child, "close").then(() => ({ status: child.exitCode, ...output })) };
}

export interface RunningDashboard {
  url: string;
  /** What it printed as it started. */
  greeting: string;
  stop(signal?: NodeJS.Signals): Promise<Ending>;
}

export async function startDashboard(
  settings: Environment,
  port: number = 0,
  flags: string[] = ["--no-open"],
): Promise<RunningDashboard> {
  const { child, ended } = startCommand(["serve", "--port", String(port), ...flags], settings);
  let greeting = "";
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (text: string) => {
      const address = /Equipoise is at (\S+)/.exec((greeting += text))?.[1];
      if (address) resolve(address);
    });
    void ended.then(({ stderr }) => reject(new Error(`The dashboard did not start: ${stderr}`)));
  });
  return {
    url,
    greeting,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return ended;
    },
  };
}
