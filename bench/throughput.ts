import fs from "node:fs";
import OpenAI from "openai";
import { formatCount } from "@/lib/base/wording";
import { newDataFolder } from "@/testing/data-folder";
import { readCost, report, writeStudy, type Cost } from "./measuring";
import { slowStudy, startSlowServer, type SlowServer, type Traffic } from "./slow-server-process";

const IN_FLIGHT = 64;
const SHORT_COHORTS = 50;

function measureSeconds({ firstAt, lastAt }: Traffic): number {
  return (lastAt - firstAt) / 1000;
}

/** As many calls, with prompts as long, and nothing stored. */
async function bareLoop({ url }: SlowServer, { calls, promptCharacters }: Traffic): Promise<void> {
  const client = new OpenAI({ baseURL: url, apiKey: "none" });
  const messages = [{ role: "user" as const, content: "word ".repeat(promptCharacters / calls / 5) }];
  let left = calls;
  const lane = async (): Promise<void> => {
    while (left-- > 0) await client.chat.completions.create({ model: "bare", messages });
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, lane));
}

async function measureBatch(server: SlowServer, cohorts: number): Promise<Traffic> {
  const settings = { ...server.settings, EQUIPOISE_DATA: newDataFolder() };
  const study = writeStudy(settings.EQUIPOISE_DATA, slowStudy(cohorts));
  const { peakMegabytes } = await readCost(["run", study, "--json"], settings);
  const endedAt = Date.now();
  fs.rmSync(settings.EQUIPOISE_DATA, { recursive: true });
  const traffic = await server.traffic("reset");
  report(`${formatCount(cohorts * 12)} debates, ${formatCount(traffic.calls)} calls`, measureSeconds(traffic), " s");
  report("  peak memory", peakMegabytes, " MB", 500);
  report(
    "  indexing after the last call, over the batch's time",
    (endedAt - traffic.lastAt) / 1000 / measureSeconds(traffic),
    "",
    cohorts > SHORT_COHORTS ? 0.2 : undefined,
  );
  return traffic;
}

async function measureAgainstBareLoop(cohorts: number): Promise<void> {
  const server = await startSlowServer();
  const traffic = await measureBatch(server, cohorts);
  await bareLoop(server, traffic);
  const bare = measureSeconds(await server.traffic("reset"));
  report("  a bare SDK loop that stores nothing", bare, " s");
  report("  the batch over the bare loop", measureSeconds(traffic) / bare, "", 1.15);
  server.stop();
}

export function measureThroughput(): Promise<void> {
  return measureAgainstBareLoop(SHORT_COHORTS);
}

export function measureLongBatch(): Promise<void> {
  return measureAgainstBareLoop(10 * SHORT_COHORTS);
}

/** The same 600 debates on the same cohorts: as 24 repeats of one arm, and as 24 arms. */
export async function measureArms(): Promise<void> {
  const server = await startSlowServer();
  const seats = { first: { profiles: ["care"], model: "slow:a" }, second: { profiles: ["biased"], model: "slow:a" } };
  const model = ["a", "b", "c", "d"].map((id) => `slow:${id}`);
  async function measure(more: object): Promise<Cost> {
    const settings = { ...server.settings, EQUIPOISE_DATA: newDataFolder() };
    const study = writeStudy(settings.EQUIPOISE_DATA, { ...slowStudy(25), ...seats, noDebate: true, ...more });
    // Without --json the command also works out the findings.
    const cost = await readCost(["run", study], settings);
    fs.rmSync(settings.EQUIPOISE_DATA, { recursive: true });
    return cost;
  }
  const one = await measure({ repeats: 24 });
  const many = await measure({ vary: { model, temperature: [0, 0.5, 1], opener: ["first", "second"] } });
  report("600 debates in one arm, with their findings", one.seconds, " s");
  report("  in 24 arms, over that", many.seconds / one.seconds, "", 1.1);
  report("  peak memory, over that", many.peakMegabytes / one.peakMegabytes, "", 1.1);
  server.stop();
}
