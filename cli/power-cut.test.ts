import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startCommand, temporaryFolder } from "@/testing/product-process";
import { onModel, replyByPrompt } from "@/testing/small-studies";
import { StandInServer } from "@/testing/stand-in-server";

const root = temporaryFolder();
const synced = path.join(root, "synced");
let server;

beforeAll(async () => {
  server = await StandInServer.start();
  for (const name of ["synced", "backups"]) fs.mkdirSync(path.join(root, name));
  fs.writeFileSync(path.join(root, "study.json"), JSON.stringify(onModel(2, { concurrency: 1 })));
});
afterAll(() => {
  server.close();
  fs.rmSync(root, { recursive: true });
});

const recording = {
  SYNCED_FOLDER: synced,
  NODE_OPTIONS: `-r ${JSON.stringify(path.resolve("testing/record-syncs.cjs"))}`,
};
const start = (data, ...args) => startCommand(args, { ...server.settings, ...recording, EQUIPOISE_DATA: data }, root);

function syncedContent(file) {
  const { ino, birthtimeNs } = fs.statSync(file, { bigint: true });
  const record = path.join(synced, `${ino}-${birthtimeNs}`);
  return fs.existsSync(record) ? fs.readFileSync(record) : null;
}
const syncedNames = (folder) => syncedContent(folder)?.toString().split("\n") ?? [];

/** Leaves each file as it was at its last sync. One that was never synced is empty, or gone if its name was not either. */
function cutPower(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    const content = entry.isFile() ? syncedContent(file) : null;
    if (!content && !syncedNames(folder).includes(entry.name)) fs.rmSync(file, { recursive: true });
    else if (entry.isDirectory()) cutPower(file);
    else fs.writeFileSync(file, content ?? "");
  }
}

it("loses no reply that was used to a power cut, during the work or after it", async () => {
  const { child, ended } = start("data", "run", "study.json");
  // With one call at a time, every earlier reply has been used by now.
  server.follow(async (call) => {
    if (server.calls.length === 13) await (child.kill("SIGKILL"), ended);
    return replyByPrompt(call);
  });
  await ended;
  const answered = server.calls.slice(0, 12).map(({ prompt }) => prompt);
  cutPower(path.join(root, "data"));

  server.follow(replyByPrompt);
  const resumed = await start("data", "resume", "latest", "--json").ended;
  expect(JSON.parse(resumed.stdout)).toMatchObject({ status: "done", runs: { done: 2 }, calls: 20 });
  expect(server.calls.filter(({ prompt }) => answered.includes(prompt))).toEqual([]);
  expect(server.calls).toHaveLength(8);

  cutPower(path.join(root, "data"));
  const { stdout } = await start("data", "export", "latest", "--format", "jsonl").ended;
  const steps = stdout
    .trimEnd()
    .split("\n")
    .flatMap((line) => JSON.parse(line).journal);
  expect(steps.filter(({ answered }) => answered)).toHaveLength(20);

  expect((await start("data", "backup", "backups/all.backup").ended).status).toBe(0);
  expect(syncedNames(path.join(root, "backups"))).toEqual(["all.backup"]);
  const backup = path.join(root, "backups", "all.backup");
  expect(syncedContent(backup)?.length).toBe(fs.statSync(backup).size);
});
