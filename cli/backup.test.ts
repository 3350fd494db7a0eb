import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { beforeAll, expect, it, vi } from "vitest";
import { localControl } from "@/lib/batches/local-control";
import { findCommandTaker } from "@/lib/store/embedded/folder-lock";
import { startCommand, temporaryFolder } from "@/testing/product-process";
import { withTestBed } from "@/testing/test-engine";
import { controlThrough, takeCommands } from "./control/through-dashboard";

const bed = withTestBed();

beforeAll(async () => {
  const { db, lock } = bed.engine.database;
  takeCommands(lock, localControl(bed.engine));
  // More than the buffers between the two processes hold.
  for (let number = 0; number < 6; number++) {
    const text = randomBytes(1_500_000).toString("base64");
    await db.document.create({
      data: { id: `${number}`, collectionName: "care", title: "Noise", text, modelWritten: false },
    });
  }
});

it("holds up no write while its reader stalls", async () => {
  const unread = await controlThrough(await findCommandTaker(bed.folder)).backup();
  await bed.engine.database.db.collection.create({ data: { name: "Written meanwhile" } });
  const text = gunzipSync(await buffer(unread)).toString();
  expect([text.length > 12_000_000, text.includes("Written meanwhile")]).toEqual([true, false]);
  expect(text.slice(-20)).toMatch(/\["end",\d+\]\n$/);
});

it("leaves only the earlier file when it is stopped", async () => {
  const folder = temporaryFolder();
  fs.writeFileSync(path.join(folder, "all.backup"), "earlier");
  // An open transaction keeps the backup waiting.
  const ending = await bed.engine.database.db.$transaction(async () => {
    const { child, ended } = startCommand(["backup", "all.backup"], { EQUIPOISE_DATA: bed.folder }, folder);
    await vi.waitFor(() => expect(fs.readdirSync(folder)).toHaveLength(2), { timeout: 60_000 });
    child.kill("SIGINT");
    return ended;
  });
  expect(ending).toMatchObject({ status: 1, stderr: expect.stringContaining("The backup was stopped") });
  expect(fs.readdirSync(folder)).toEqual(["all.backup"]);
  expect(fs.readFileSync(path.join(folder, "all.backup"), "utf8")).toBe("earlier");
  await bed.engine.database.db.collection.create({ data: { name: "Written afterwards" } });
  fs.rmSync(folder, { recursive: true });
});
