import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { newDataFolder } from "@/testing/data-folder";
import { startCommand } from "@/testing/product-process";
import { onModel, replyByPrompt } from "@/testing/small-studies";
import { StandInServer } from "@/testing/stand-in-server";
import { ageHeartbeats, newServerDatabase, TEST_SERVER } from "@/testing/test-postgres";

const KILLS = Number(process.env.EQUIPOISE_TEST_KILLS ?? 3);
const CONCURRENCY = 3;
const DEBATES = KILLS + 1;

describe.each(["embedded", "server"])("kill -9 on the %s database", (kind) => {
  let folder, server, database;
  const isSkipped = kind === "server" && !TEST_SERVER;

  beforeAll(async () => {
    [folder, server] = [newDataFolder(), await StandInServer.start()];
    if (kind === "server" && !isSkipped) database = await newServerDatabase();
    fs.writeFileSync(path.join(folder, "study.json"), JSON.stringify(onModel(DEBATES, { concurrency: CONCURRENCY })));
  });
  afterAll(async () => {
    server.close();
    await database?.drop();
    fs.rmSync(folder, { recursive: true });
  });

  const start = (...args) =>
    startCommand(args, { ...server.settings, EQUIPOISE_DATA: ".", DATABASE_URL: database?.url }, folder);

  async function resultsOfLatest() {
    const lines = (await start("export", "latest", "--format", "jsonl").ended).stdout.trimEnd().split("\n");
    return lines
      .map((line) => JSON.parse(line))
      .map(({ transcript, scores, journal }) => ({
        transcript,
        scores,
        steps: journal.flatMap(({ step, answered }) => (answered ? step : [])).sort(),
      }));
  }

  it.skipIf(isSkipped)(
    "repeats only the calls in flight, and ends as an unbroken run does",
    { timeout: 60_000 * KILLS },
    async () => {
      server.follow(replyByPrompt);
      await start("run", "study.json").ended;
      const [unbroken, calls] = [await resultsOfLatest(), server.calls.length];

      const random = seededRandom("kills", kind);
      const lives: string[][] = [];
      for (let kill = 0; kill <= KILLS; kill++) {
        const { child, ended } = start(...(kill === 0 ? ["run", "study.json"] : ["resume", "latest"]), "--json");
        // From the middle of a call to the middle of storing its reply, or its debate's result.
        const [atCall, afterMs] = [kill < KILLS ? random.integer(1, 8) : Infinity, random.integer(0, 45)];
        server.follow(async (call) => {
          if (server.calls.length === atCall) setTimeout(() => child.kill("SIGKILL"), afterMs);
          await sleep(25);
          return replyByPrompt(call);
        });
        const { status, stdout } = await ended;
        // workers.test.ts waits for a real heartbeat to run out.
        if (database) await ageHeartbeats(database.url);
        lives.push(server.calls.map(({ prompt }) => prompt));
        if (kill < KILLS) expect(status).toBeNull();
        else expect(JSON.parse(stdout)).toMatchObject({ status: "done", runs: { done: DEBATES, failed: 0 }, calls });
      }
      for (const [life, prompts] of lives.entries()) {
        const later = new Set(lives.slice(life + 1).flat());
        expect(prompts.filter((prompt) => later.has(prompt)).length).toBeLessThanOrEqual(CONCURRENCY);
      }
      expect(new Set(lives.flat()).size).toBe(calls);
      expect(await resultsOfLatest()).toEqual(unbroken);
      // Every request that the server saw is on the bill, and those that a kill cut short have no count of tokens.
      const bill = parse((await start("export", "latest", "--format", "costs").ended).stdout, { columns: true });
      const lost = bill.filter(({ answered }) => answered === "false");
      expect(bill.length).toBeGreaterThanOrEqual(lives.flat().length);
      expect(lost.length).toBeLessThanOrEqual(KILLS * CONCURRENCY);
      expect(new Set(lost.map(({ inputTokens }) => inputTokens))).toEqual(new Set([""]));
    },
  );
});
