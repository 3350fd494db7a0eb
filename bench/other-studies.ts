import fs from "node:fs";
import { quantile } from "@/lib/stats/moments";
import { EPISODE_STEPS } from "@/lib/studies/commons/game/games";
import { playPolicy } from "@/lib/studies/commons/policy/play-policy";
import { temporaryFolder } from "@/testing/product-process";
import { unsandboxed } from "@/testing/unsandboxed-policy";
import { readCost, report, reportAtLeast, writeStudy } from "./measuring";

const WARM_UP = 5;
const EPISODES = 20;

const median = (values: number[]): number =>
  quantile(
    values.sort((a, b) => a - b),
    0.5,
  );

/** The whole command, with the creation of its database. */
export async function measureVeil(): Promise<void> {
  const times: number[] = [];
  for (const seed of [1, 2, 3]) {
    const folder = temporaryFolder();
    times.push(
      (await readCost(["run", writeStudy(folder, { kind: "veil", seed })], { EQUIPOISE_DATA: folder })).seconds,
    );
    fs.rmSync(folder, { recursive: true });
  }
  report("33 rule-based groups", median(times), " s", 15);
}

/** One episode at a time, so on one core, once the code has been compiled. */
export async function measureCommons(): Promise<void> {
  const source = fs.readFileSync("examples/policies/rotating-cleaners.js", "utf8");
  const playDirectly = unsandboxed("cleanup", source);
  const [inside, outside]: [number[], number[]] = [[], []];
  for (let episode = 0; episode < WARM_UP + EPISODES; episode++) {
    const played = await playPolicy({ game: "cleanup", helpers: "", source }, [`bench/${episode}`]);
    if (played.fault !== undefined) throw new Error(played.fault);
    inside.push(played.stepsPerSecond);
  }
  for (let episode = 0; episode < WARM_UP + EPISODES; episode++) {
    const startedAt = performance.now();
    playDirectly(`bench/${episode}`);
    outside.push((1000 * EPISODE_STEPS) / (performance.now() - startedAt));
  }
  report("Rotating cleaners in the sandbox, the first episode", inside[0] ?? 0, " steps/s");
  reportAtLeast("Rotating cleaners in the sandbox", median(inside.slice(WARM_UP)), " steps/s", 5000);
  reportAtLeast("Rotating cleaners without it", median(outside.slice(WARM_UP)), " steps/s", 100_000);
}
