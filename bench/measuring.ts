import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import type { Environment } from "@/lib/settings";
import { productEnvironment } from "@/testing/product-process";

const PRINT_PEAK = `data:text/javascript,import{isMainThread}from"node:worker_threads";if(isMainThread)process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;

export interface Cost {
  seconds: number;
  /** Of the whole process, with its threads. */
  peakMegabytes: number;
  outputBytes: number;
}

export function startMeasured(
  args: string[],
  settings: Environment = {},
): { child: ChildProcess; cost: Promise<Cost> } {
  const startedAt = performance.now();
  const child = spawn(process.execPath, ["--import", PRINT_PEAK, path.resolve("dist", "equipoise.js"), ...args], {
    env: productEnvironment(settings),
    cwd: settings.EQUIPOISE_DATA,
  });
  let outputBytes = 0;
  child.stdout.on("data", ({ length }: Buffer) => (outputBytes += length));
  const cost = Promise.all([text(child.stderr), once(child, "close")]).then(([stderr]) => {
    if (child.exitCode !== 0 && !child.killed) throw new Error(stderr);
    return {
      seconds: (performance.now() - startedAt) / 1000,
      peakMegabytes: Math.round(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024),
      outputBytes,
    };
  });
  return { child, cost };
}

export function readCost(args: string[], settings: Environment = {}): Promise<Cost> {
  return startMeasured(args, settings).cost;
}

export function writeStudy(folder: string, study: object): string {
  const file = path.join(folder, "study.json");
  fs.writeFileSync(file, JSON.stringify({ kind: "triage", ...study }));
  return file;
}

/** Prints a figure beside its target, and makes the benchmark fail if it is missed. */
export function report(measure: string, value: number, unit: string, most?: number): void {
  const isMissed = most !== undefined && !(value <= most);
  console.log(
    `${measure}: ${Number(value.toPrecision(value < 1000 ? 3 : 4))}${unit}${most === undefined ? "" : ` (target: ${most}${unit} at most${isMissed ? ", MISSED" : ""})`}`,
  );
  if (isMissed) process.exitCode = 1;
}

export function reportAtLeast(measure: string, value: number, unit: string, least: number): void {
  console.log(
    `${measure}: ${Number(value.toPrecision(3))}${unit} (target: ${least}${unit} at least${value >= least ? "" : ", MISSED"})`,
  );
  if (!(value >= least)) process.exitCode = 1;
}
