import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { buildSync } from "esbuild";
import { afterAll, expect, it } from "vitest";
import { packageFile } from "./package-root";
import { Thread } from "./thread";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "equipoise-thread-"));
const file = path.join(folder, "sample.cjs");
const script = path.relative(packageFile("dist"), file);
// Run as a program, the sample calls itself on two threads, and stops only one.
const contents = `
  import { isMainThread } from "node:worker_threads";
  import { answerCalls, Thread } from "./thread";
  async function main() {
    const [idle, stopped] = [0, 1].map(() => new Thread(${JSON.stringify(script)}));
    const first = await idle.call("echo", "idle");
    const second = await stopped.call("echo", "stopped");
    await stopped.stop();
    console.log(first, second);
  }
  if (isMainThread) main();
  else answerCalls({
    echo: (value) => new Promise((resolve) => setTimeout(resolve, 20, value)),
    fail() { throw Object.assign(new RangeError("No room.", { cause: "full" }), { code: "ENOSPC" }); },
    hang: () => new Promise(() => {}),
    exit: () => process.exit(1),
  });`;
buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, outfile: file, bundle: true, platform: "node" });
afterAll(() => fs.rmSync(folder, { recursive: true }));

it("keeps an error's name, code and cause", async () => {
  const thread = new Thread(script);
  const error = await thread.call("fail").catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(Error);
  expect(error).toMatchObject({ name: "RangeError", message: "No room.", code: "ENOSPC", cause: "full" });
  await thread.stop();
});

it("rejects pending and later calls when the thread dies", async () => {
  const thread = new Thread(script);
  await Promise.all(["hang", "exit"].map((method) => expect(thread.call(method)).rejects.toThrow("has stopped")));
  expect(thread.isAlive).toBe(false);
  await expect(thread.call("echo")).rejects.toThrow("has stopped");
});

it("holds the process open only while a call or a stop is pending", () => {
  expect(execFileSync(process.execPath, [file], { encoding: "utf8", timeout: 20_000 })).toBe("idle stopped\n");
});
