import path from "node:path";
import { expect, it, vi } from "vitest";
import { Thread } from "@/lib/base/thread";
import { newDataFolder } from "@/testing/data-folder";
import { queryMessage } from "./checkpoint";

it("keeps nothing of what it has answered, so it can serve more than its heap holds", async () => {
  const thread = new Thread("database-thread.js", {
    workerData: path.join(newDataFolder(), "postgres"),
    resourceLimits: { maxOldGenerationSizeMb: 64 },
  });
  const query = queryMessage("SELECT repeat('x', 1000) FROM generate_series(1, 1000)");
  let answered = 0;
  for (let asked = 0; asked < 150; asked++) answered += (await thread.call("send", 1, query)).length;
  await thread.stop();
  expect(answered).toBeGreaterThan(150e6);
});

it("cuts its log short as it works, so that a crash has little to replay and loses nothing", async () => {
  const options = { workerData: path.join(newDataFolder(), "postgres") };
  let thread = new Thread("database-thread.js", options);
  const ask = async (sql) => Buffer.from(await thread.call("send", 1, queryMessage(sql))).toString();
  const segmentsToReplay = async () => {
    const sql = "SELECT 'n=' || div(pg_current_wal_insert_lsn() - redo_lsn, 16777216) FROM pg_control_checkpoint()";
    return Number(/n=(\d+)/.exec(await ask(sql))[1]);
  };

  await ask("BEGIN; CREATE TABLE kept (number int)");
  for (let number = 1; number <= 10; number++) await ask(`INSERT INTO kept VALUES (${number}); SELECT pg_switch_wal()`);
  expect(await segmentsToReplay()).toBeGreaterThan(8);
  await ask("COMMIT");
  await vi.waitFor(async () => expect(await segmentsToReplay()).toBe(0), { timeout: 60_000, interval: 200 });

  await ask("INSERT INTO kept VALUES (100)");
  await thread.stop();
  thread = new Thread("database-thread.js", options);
  expect(await ask("SELECT 'sum=' || sum(number) FROM kept")).toContain("sum=155");
  await thread.stop();
});
