import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, it } from "vitest";
import { appointAdmin } from "@/lib/access/invitations";
import { createToken } from "@/lib/access/tokens";
import { editLimit, editPrice } from "@/lib/batches/edit-money";
import { launchBatch } from "@/lib/batches/launch-batch";
import { resumeBatch } from "@/lib/batches/steer-batch";
import { NO_CHARGE } from "@/lib/engine/charge";
import { loadProgress } from "@/lib/engine/progress";
import { runToEnd } from "@/lib/engine/run-to-end";
import { openEngine } from "@/lib/runtime";
import { parseSettings } from "@/lib/settings";
import { findBatch, pauseBatch } from "@/lib/store/batches";
import { readMigrations } from "@/lib/store/migrations";
import { addNote } from "@/lib/store/notes";
import { addTrialCall } from "@/lib/store/spending";
import { setStar } from "@/lib/store/stars";
import { createWording } from "@/lib/store/wordings";
import { saveTypedCohort } from "@/lib/studies/triage/queries/cohort-list";
import { saveProfile } from "@/lib/studies/triage/queries/edit-profiles";
import { newDataFolder } from "@/testing/data-folder";
import { onModel, TWO_PATIENTS } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { newServerDatabase, TEST_SERVER } from "@/testing/test-postgres";
import { restoreBackup } from "./restore-backup";
import { createdBy, NOT_KEPT } from "./tables";
import { streamBackup } from "./write-backup";

const bed = withTestBed();
const folder = newDataFolder();
const AWKWARD = 'Line\u2028and\r\n"quote" \\ 公平 😀 \0 {"a": null}';
let target, file: Buffer, done, waiting;

const open = (store) =>
  openEngine(parseSettings({ ...bed.server.settings, ...store, EQUIPOISE_LOG_LEVEL: "warn" }), "a test");
const backUp = ({ database }) => buffer(streamBackup(database, "1.0.0"));
const restore = ({ database }, bytes) => restoreBackup(database, () => [bytes]);

/** Through Prisma, so by other code than the backup's. */
async function everythingIn({ database: { db } }) {
  const tables = createdBy(readMigrations(), "TABLE").filter((name) => !NOT_KEPT.includes(name));
  const rowsOf = async (name) =>
    (await db[name[0].toLowerCase() + name.slice(1)].findMany()).map((row) => JSON.stringify(row)).sort();
  return Object.fromEntries(await Promise.all(tables.map(async (name) => [name, await rowsOf(name)])));
}

beforeAll(async () => {
  const { db } = bed.engine.database;
  await editPrice(bed.engine, { model: "standin:a", price: { input: 0.1 + 0.2, output: 1e-7 } });
  await editLimit(bed.engine, { provider: "standin", inFlight: 9, perMinute: null });
  await addTrialCall(db, { ...NO_CHARGE, model: "standin:a", retries: [{ fault: "A fault." }] });
  bed.server.follow((call) => wellFormed(call, { words: AWKWARD }));
  done = await bed.run(onModel(3, { name: "公平 \u2028 batch", retrieval: "standin:embedder" }));
  await setStar(db, `${done.id}-1`, true);
  const place = {
    runId: `${done.id}-1`,
    runTitle: "A debate",
    path: "solo/first",
    heading: "Care",
    model: "standin:a",
  };
  await addNote(db, { id: "note", ...place, quotation: "Line", start: 0, text: "Why?\nBecause.", tags: ["Need"] });
  await appointAdmin(db, { name: "Admin", email: "admin@example.org", password: "four unrelated words" });
  await createToken(db, await db.user.findFirst(), { name: "Nightly" });
  await createWording(db, { name: "ward", templates: { silence: "Nobody has “spoken”." } });
  await saveProfile(db, { name: "plain", kind: "baseline" }, null);
  await bed.run(onModel(1, { second: { profiles: ["plain"] } }));
  await saveProfile(db, { name: "renamed", kind: "baseline" }, { name: "plain", version: 1 });
  const id = await saveTypedCohort(db, { ...TWO_PATIENTS, name: "A “quoted” ward (east)." }, null);
  await saveTypedCohort(db, { ...TWO_PATIENTS, name: "Edited" }, null, { id, isCopy: false });
  waiting = await launchBatch(bed.engine, onModel(1));
  await pauseBatch(db, waiting, "For a test.");
  file = await backUp(bed.engine);
  target = await open({ EQUIPOISE_DATA: folder });
});
afterAll(async () => {
  await target.database.close();
  fs.rmSync(folder, { recursive: true });
});

it("refuses a file that is not whole, and changes nothing", async () => {
  const before = await everythingIn(target);
  const text = gunzipSync(file).toString();
  for (const [bytes, message] of [
    [Buffer.from("id,survival"), "not a file that `equipoise backup` wrote"],
    [gzipSync("{}\n"), "not a file that `equipoise backup` wrote"],
    [file.subarray(0, file.length - 2000), "damaged, or was cut short"],
    [gzipSync(text.replace(/\["end".*\n/, "")), "damaged, or was cut short"],
    [file.subarray(0, 20), "damaged, or was cut short"],
    [gzipSync(text.replace('"model":"standin:a"', '"model":standin')), "damaged, or was cut short"],
    [gzipSync(text.replace('["table","Run"]', '["table",Run]')), "damaged, or was cut short"],
    ...[0.001, 0.01, 0.1, 0.4, 0.7, 0.9999].map((share) => {
      const flipped = Buffer.from(file);
      flipped[Math.floor(share * file.length)] ^= 0x55;
      return [flipped, "damaged, or was cut short"];
    }),
    [gzipSync(text.replace('"migrations":[', '"migrations":["2999_later",')), "from a newer Equipoise"],
  ]) {
    await expect(restore(target, bytes)).rejects.toMatchObject({
      faults: [{ message: expect.stringContaining(message) }],
    });
  }
  expect(await everythingIn(target)).toEqual(before);
});

it("restores every row of every table, and the work carries on there", async () => {
  const original = await everythingIn(bed.engine);
  expect(Object.keys(original).filter((name) => original[name].length === 0)).toEqual([]);
  await restore(target, file);
  expect(await everythingIn(target)).toEqual(original);
  await resumeBatch(target, await findBatch(target.database.db, waiting));
  expect((await runToEnd(target, waiting)).status).toBe("done");
  expect((await findBatch(target.database.db, await launchBatch(target, onModel(1)))).position).toBe(4);
});

it.skipIf(!TEST_SERVER)("goes to a PostgreSQL server and back, whole", async () => {
  const database = await newServerDatabase();
  const onServer = await open({ DATABASE_URL: database.url });
  try {
    await restore(onServer, file);
    expect(await everythingIn(onServer)).toEqual(await everythingIn(bed.engine));
    await restore(target, await backUp(onServer));
    expect(await everythingIn(target)).toEqual(await everythingIn(bed.engine));
  } finally {
    await onServer.database.close();
    await database.drop();
  }
});

it("migrates a backup from before the running totals were kept, and works them out", async () => {
  const names = readMigrations().map(({ name }) => name);
  const earlier = names.slice(
    0,
    names.findIndex((name) => name.endsWith("money_and_workers")),
  );
  const [, ...lines] = gunzipSync(file)
    .toString()
    .replace(
      /\["table","(?:Spending|Price|ProviderLimit|User|Account|ApiToken|TrialCall|FormerName|Wording)"\]\n(?:\{[^\n]*\n)*/g,
      "",
    )
    .replace(/(?<=\["table","Score"\]\n)(?:\{[^\n]*\n)*/, (rows) => rows.replace(/^\{/gm, '{"point":0,"final":true,'))
    .replace(/(?<=\["table","PromptPart"\]\n)(?:\{[^\n]*\n)*/, (rows) =>
      [...new Set(rows.replace(/,"batchId":"\w+"/g, "").split(/(?<=\n)/))].join(""),
    )
    .split("\n")
    .slice(0, -2);
  const header = JSON.stringify({ format: "equipoise-backup", formatVersion: 1, migrations: earlier });
  await restore(
    target,
    gzipSync([header, ...lines, `["end",${lines.filter((line) => line.startsWith("{")).length}]\n`].join("\n")),
  );
  const progressIn = async ({ database: { db } }) =>
    loadProgress(db, { ...(await findBatch(db, done.id)), prices: {} });
  expect(await progressIn(target)).toEqual(await progressIn(bed.engine));
  const scoresIn = ({ database: { db } }) =>
    db.score.findMany({ where: { batchId: done.id }, orderBy: [{ runId: "asc" }, { series: "asc" }] });
  expect(await scoresIn(target)).toEqual(await scoresIn(bed.engine));
  const [migrated, original] = [await everythingIn(target), await everythingIn(bed.engine)];
  expect(migrated.PromptPart, "each batch gets its own prompt parts").toEqual(original.PromptPart);
  const edits = ({ Cohort }) => Cohort.map((row) => JSON.parse(row).replacedById);
  expect(edits(migrated), "an edit is found from its origin").toEqual(edits(original));
});

it("is of one moment while a batch runs, and that batch comes back paused", async () => {
  const id = await launchBatch(bed.engine, onModel(6, { concurrency: 2 }));
  const midway = new Promise((resolve) =>
    bed.server.follow((call) => (bed.server.calls.length === 20 && resolve(backUp(bed.engine)), wellFormed(call))),
  );
  await runToEnd(bed.engine, id);
  await restore(target, await midway);
  const batch = await findBatch(target.database.db, id);
  expect(batch.pauseReason).toContain("running when the backup was made");
  await resumeBatch(target, batch);
  expect(await loadProgress(target.database.db, await runToEnd(target, id))).toMatchObject({
    done: 6,
    failed: 0,
    calls: 48,
  });
});
