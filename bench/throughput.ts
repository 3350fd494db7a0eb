import fs from "node:fs";
import OpenAI from "openai";
import { formatCount } from "@/lib/base/wording";
import { newDataFolder } from "@/testing/data-folder";
import { readCost, report, writeStudy } from "./measuring";
import { DELAY_MS, slowStudy, startSlowServer, type SlowServer, type Traffic } from "./slow-server-process";

const IN_FLIGHT = 64;

function overIdeal({ calls, firstAt, lastAt }: Traffic): number {
  return (lastAt - firstAt) / ((calls * DELAY_MS) / IN_FLIGHT);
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
  await readCost(["price"], settings);
  const { peakMegabytes } = await readCost(
    ["run", writeStudy(settings.EQUIPOISE_DATA, slowStudy(cohorts)), "--json"],
    settings,
  );
  fs.rmSync(settings.EQUIPOISE_DATA, { recursive: true });
  const traffic = await server.traffic("reset");
  report(
    `${formatCount(cohorts * 12)} debates, ${formatCount(traffic.calls)} calls: time over the ideal`,
    overIdeal(traffic),
    "",
    1.3,
  );
  report("  peak memory", peakMegabytes, " MB", 700);
  return traffic;
}

export async function measureThroughput(): Promise<void> {
  const server = await startSlowServer();
  await bareLoop(server, await measureBatch(server, 50));
  report("A bare SDK loop that stores nothing: time over the ideal", overIdeal(await server.traffic("reset")), "");
  server.stop();
}

export async function measureLongBatch(): Promise<void> {
  const server = await startSlowServer();
  await measureBatch(server, 500);
  server.stop();
}
