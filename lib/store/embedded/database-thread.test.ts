import path from "node:path";
import { expect, it } from "vitest";
import { Thread } from "@/lib/base/thread";
import { newDataFolder } from "@/testing/data-folder";

it("keeps nothing of what it has answered, so it can serve more than its heap holds", async () => {
  const thread = new Thread("database-thread.js", {
    workerData: path.join(newDataFolder(), "postgres"),
    resourceLimits: { maxOldGenerationSizeMb: 64 },
  });
  const query = Buffer.from("Q....SELECT repeat('x', 1000) FROM generate_series(1, 1000)\0");
  query.writeInt32BE(query.length - 1, 1);
  let answered = 0;
  for (let asked = 0; asked < 150; asked++) answered += (await thread.call("send", 1, new Uint8Array(query))).length;
  await thread.stop();
  expect(answered).toBeGreaterThan(150e6);
});
