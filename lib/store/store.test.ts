import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { temporaryFolder } from "@/testing/product-process";
import { lockFolder } from "./embedded/folder-lock";
import { openEmbedded, POSTGRES_MAJOR } from "./embedded/open-embedded";
import { migrate } from "./migrations";

const root = temporaryFolder();
afterAll(() => fs.rmSync(root, { recursive: true }));

describe.each([
  ["short", "a"],
  ["too long for a socket", "b".repeat(120)],
])("the lock on a folder whose path is %s", (_, name) => {
  const folder = path.join(root, name);

  it("names its holder, and is free again once released", async () => {
    const lock = await lockFolder(folder, "the first");
    await expect(lockFolder(folder, "the second")).rejects.toThrow(`in use by the first (process ${process.pid})`);
    lock.release();
    (await lockFolder(folder, "the second")).release();
  });

  it("goes to one of many that race for it", async () => {
    const tries = await Promise.allSettled(Array.from({ length: 6 }, () => lockFolder(folder, "a racer")));
    const winners = tries.filter(({ status }) => status === "fulfilled");
    expect(winners).toHaveLength(1);
    winners[0].value.release();
  });

  it("holds while its owner is blocked, and falls when the owner is killed", async () => {
    const script = `await (await import("./lib/store/embedded/folder-lock.ts")).lockFolder(process.argv[1], "a busy one"); fs.writeSync(1, "held");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000);`;
    const owner = spawn(process.execPath, [
      "--import",
      "tsx",
      "--input-type=module",
      "--eval",
      `import fs from "node:fs"; ${script}`,
      folder,
    ]);
    await once(owner.stdout, "data");
    await expect(lockFolder(folder, "another")).rejects.toThrow("in use by a busy one");
    owner.kill("SIGKILL");
    await once(owner, "close");
    (await lockFolder(folder, "another")).release();
    expect(fs.readdirSync(path.join(folder, "lock"))).toEqual([]);
  });
});

describe("migrations", () => {
  let lite;
  beforeAll(async () => void (lite = await PGlite.create()));
  afterAll(() => lite.close());
  const first = { name: "1_a", sql: "CREATE TABLE a (x int); INSERT INTO a VALUES (1);" };

  it("run on the major version that data folders are checked against", async () => {
    expect((await lite.query("SHOW server_version")).rows[0].server_version).toMatch(
      new RegExp(`^${POSTGRES_MAJOR}\\D`),
    );
  });

  it("apply once, and a failing one leaves nothing behind", async () => {
    await migrate(lite, [first]);
    await expect(
      migrate(lite, [first, { name: "2_b", sql: "INSERT INTO a VALUES (2); SELECT nonsense;" }]),
    ).rejects.toThrow("nonsense");
    await migrate(lite, [first]);
    expect((await lite.query("SELECT x FROM a")).rows).toEqual([{ x: 1 }]);
  });

  it("refuse a database that is newer than the code, or built from other SQL", async () => {
    await migrate(lite, [first]);
    await expect(migrate(lite, [])).rejects.toThrow("newer Equipoise");
    await expect(migrate(lite, [{ ...first, sql: "SELECT 1" }])).rejects.toThrow("differs");
  });
});

it("refuses a folder from another PostgreSQL major, untouched", async () => {
  const directory = path.join(root, "old", "postgres");
  fs.mkdirSync(directory, { recursive: true });
  fs.writeFileSync(path.join(directory, "PG_VERSION"), "16\n");
  await expect(openEmbedded(path.dirname(directory), "a test")).rejects.toThrow("is from PostgreSQL 16");
  expect(fs.readdirSync(directory)).toEqual(["PG_VERSION"]);
});
