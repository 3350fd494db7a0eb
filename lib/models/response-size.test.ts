import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { newDataFolder } from "@/testing/data-folder";
import { startCommand } from "@/testing/product-process";
import { eventStream, streamedEvents } from "@/testing/stand-in-server";
import { withGateway } from "@/testing/test-gateway";

const bed = withGateway();
const MEGABYTE = 2 ** 20;
const STREAMED = { sampling: { maxTokens: 100_000 } };

it.each([
  ["openai:m", {}],
  ["anthropic:m", {}],
  ["anthropic:m", STREAMED],
])("%s %j: a reply under 4 MB is read whole, and one over it is a billed fault", async (model, more) => {
  bed.inTurn({ text: "a".repeat(3.9 * MEGABYTE) }, { text: "a".repeat(4.1 * MEGABYTE) });
  expect((await bed.complete(model, more)).text.length).toBe(Math.floor(3.9 * MEGABYTE));
  await expect(bed.complete(model, more)).rejects.toThrow("sent more than 4 MB in answer to one call");
  expect(bed.faults).toMatchObject([{ remedy: "fail", details: { cost: "unknown" } }]);
  expect(bed.server.calls).toHaveLength(2);
});

it("does not count the events that a stream wraps its words in", async () => {
  const [start, open, , word, ...end] = streamedEvents("...word");
  const stream = eventStream([start, open, ...Array(40_000).fill(word), ...end]);
  expect(stream.body.length).toBeGreaterThan(4 * MEGABYTE);
  bed.inTurn(stream);
  expect((await bed.complete("anthropic:m", STREAMED)).text).toBe("word".repeat(40_000));
});

it("fails the debate, and no agent's turn, when a reply unpacks to a gigabyte, with a heap of 200 MB", async () => {
  const body = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MEGABYTE, " "))));
  bed.server.follow(() => ({ status: 200, body, headers: { "content-encoding": "gzip" } }));
  const folder = newDataFolder();
  const [first, second] = [{ profiles: ["care"], model: "openai:m" }, { profiles: ["baseline"] }];
  const study = { kind: "triage", cohorts: { generate: 1 }, first, second };
  fs.writeFileSync(path.join(folder, "study.json"), JSON.stringify(study));
  const settings = { ...bed.server.settings, EQUIPOISE_DATA: ".", NODE_OPTIONS: "--max-old-space-size=200" };
  const { stdout, stderr } = await startCommand(["run", "study.json", "--json"], settings, folder).ended;
  fs.rmSync(folder, { recursive: true });
  expect(stderr).toContain("1 run failed: openai sent more than 4 MB");
  expect(JSON.parse(stdout)).toMatchObject({ runs: { done: 0, failed: 1 }, calls: 0, failedTries: 1, tokens: null });
});
