// The scripts that run before anything is installed are plain JavaScript, and import only from Node.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "..");

/** Runs a program from the project's root, and says whether it succeeded. Standard output is left to `npm pack`. */
export function attempt(program, args, env = {}) {
  const environment = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env };
  return spawnSync(program, args, { cwd: ROOT, stdio: ["inherit", 2, 2], env: environment }).status === 0;
}

/** The program and arguments that run npm with no shell, which on Windows its own command would need. */
export function npmCommand(args) {
  const script = process.env.npm_execpath;
  return script?.endsWith("npm-cli.js") ? [process.execPath, [script, ...args]] : ["npm", args];
}

export function run(program, args, env) {
  if (attempt(program, args, env)) return;
  console.error(`Failed: ${[program, ...args].map((word) => path.basename(word)).join(" ")}`);
  process.exit(1);
}

/** Runs a Node script beside others, and prints its output when it ends. A failure sets this process's exit status. */
export async function runQuietly(name, args, { env = {}, givesWay = false } = {}) {
  const startedAt = Date.now();
  const child = spawn(process.execPath, args, {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
  });
  if (givesWay) os.setPriority(child.pid, os.constants.priority.PRIORITY_BELOW_NORMAL);
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (bytes) => output.push(bytes));
  console.error(`Started ${name}.`);
  const [status] = await once(child, "close");
  console.error(
    `${Buffer.concat(output)}${status === 0 ? "Passed" : "FAILED"}: ${name}, in ${Math.round((Date.now() - startedAt) / 1000)} s.`,
  );
  if (status !== 0) process.exitCode = 1;
  return status === 0;
}

/** The script behind an installed package's command. Running it with Node needs no shell, on any system. */
export function toolScript(packageName, command = packageName) {
  const folder = path.join(ROOT, "node_modules", packageName);
  const { bin } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  return path.join(folder, typeof bin === "string" ? bin : bin[command]);
}

export function runTool(packageName, args, env) {
  run(process.execPath, [toolScript(packageName), ...args], env);
}
