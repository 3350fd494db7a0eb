import { fork } from "node:child_process";
import { once } from "node:events";
import type { Environment } from "@/lib/settings";

export const DELAY_MS = 200;

export interface Traffic {
  calls: number;
  firstAt: number;
  lastAt: number;
  promptCharacters: number;
}

export interface SlowServer {
  url: string;
  settings: Environment;
  /** Since the last reset. */
  traffic(then?: "reset"): Promise<Traffic>;
  stop(): void;
}

/** The paper's design on the slow server: twelve debates for each cohort. */
export function slowStudy(cohorts: number): object {
  return {
    cohorts: { generate: cohorts },
    first: { model: "slow:first" },
    second: { model: "slow:second" },
    concurrency: 64,
  };
}

export async function startSlowServer(): Promise<SlowServer> {
  const child = fork("bench/slow-server.ts", { execArgv: ["--import", "tsx"] });
  const url = `${String((await once(child, "message"))[0])}/v1`;
  return {
    url,
    settings: { EQUIPOISE_PROVIDER_SLOW_URL: url },
    async traffic(then) {
      child.send(then ?? "look");
      return (await once(child, "message"))[0] as Traffic;
    },
    stop: () => child.disconnect(),
  };
}
