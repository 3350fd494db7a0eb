import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { temporaryFolder } from "@/testing/product-process";
import { findCommandTaker, lockFolder } from "./folder-lock";

it("finds the dashboard while another process is trying for its folder", async () => {
  const folder = temporaryFolder();
  const lock = await lockFolder(folder, "the dashboard");
  lock.takeCommands("secret", (connection) => connection.destroy());
  const { socketPath } = await findCommandTaker(folder);
  // A live claim that is listed before the dashboard's.
  const contender = { holder: "a command", pid: process.pid, socket: socketPath };
  fs.writeFileSync(path.join(folder, "lock", "0.json"), JSON.stringify(contender));

  expect(await findCommandTaker(folder)).toEqual({ holder: "the dashboard", socketPath, password: "secret" });
  lock.release();
  fs.rmSync(folder, { recursive: true });
});
