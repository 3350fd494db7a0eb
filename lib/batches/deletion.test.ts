import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { SOLE_USER } from "@/lib/access/roles";
import { runToEnd } from "@/lib/engine/run-to-end";
import { Worker } from "@/lib/engine/worker";
import { streamBackup } from "@/lib/store/backup/write-backup";
import { findCohorts, setArchived } from "@/lib/store/cohorts";
import { addNote } from "@/lib/store/notes";
import { importCohorts, saveTypedCohort } from "@/lib/studies/triage/queries/cohort-list";
import { onModel, TWO_PATIENTS } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { deleteForGood, deleteIfConfirmed, planCohortDeletion } from "./deletion";
import { launchBatch } from "./launch-batch";
import { localControl } from "./local-control";

const bed = withTestBed();
const db = () => bed.engine.database.db;
const control = (viewer = SOLE_USER) => localControl(bed.engine, { viewer });
const researcher = (id) => ({ role: "researcher", person: { id, name: id } });
const ward = (word) => ({
  ...TWO_PATIENTS,
  name: `Ward ${word}`,
  patients: TWO_PATIENTS.patients.map((patient) => ({ ...patient, condition: word })),
});
const onCohorts = (cohorts, more) => onModel(1, { cohorts, rounds: 1, ...more });
const launchAs = async (id, study) => (await control(researcher(id)).launch(study)).id;

/** Every table of every schema, and the planner's samples. */
async function tablesHolding(word) {
  const tables = await db().$queryRaw`
    SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname IN ('public', 'pgboss')`;
  const found = [];
  for (const name of [...tables.map(({ name }) => name), "pg_stats"]) {
    const rows = await db().$queryRawUnsafe(`SELECT 1 FROM ${name} one WHERE one::text ILIKE $1 LIMIT 1`, `%${word}%`);
    if (rows.length > 0) found.push(name.replace(/^public\.|"/g, ""));
  }
  return found.sort();
}

const exportOf = async (id) => (await buffer(await control().export(id, "jsonl"))).toString();

describe("a deleted batch", () => {
  it("leaves none of its words, and takes nothing from a batch with the same prompts", async () => {
    const kept = await bed.run(onCohorts({ inline: [ward("shared")] }));
    const before = await exportOf(kept.id);
    bed.server.follow((call) => wellFormed(call, { words: "zebrafish" }));
    const batch = await bed.run(onCohorts({ inline: [ward("shared"), ward("zebrafish")] }, { name: "Zebrafish" }));
    const turn = { runId: `${batch.id}-1`, runTitle: "A debate", path: "solo/first", heading: "Care", model: "a" };
    await addNote(db(), { id: "note", ...turn, quotation: "", start: null, text: "zebrafish", tags: ["zebrafish"] });
    await bed.engine.analyst.ask("comparison", [kept, batch], {});
    await bed.engine.database.vacuum();
    expect(await tablesHolding("zebrafish")).toEqual(
      expect.arrayContaining(
        "Batch Cohort JournalEntry Note NoteTag PromptPart Run RunText StoredView pg_stats".split(" "),
      ),
    );

    expect((await control().delete(batch.id, { dryRun: true })).text).toBe(
      "This deletes the batch “Zebrafish”, with 2 debates, every reply, the bill and 1 note. Also deleted: 1 cohort that a launch stored and no other batch uses.",
    );
    await control().delete(batch.id, { dryRun: false });
    expect(await tablesHolding("zebrafish")).toEqual([]);
    expect(gunzipSync(await buffer(streamBackup(bed.engine.database, "1"))).toString()).not.toMatch(/zebrafish/i);
    expect(await exportOf(kept.id)).toBe(before);
  });

  it("stops at once if it was running, and the worker goes on with the next", async () => {
    const reportError = vi.fn();
    const worker = await Worker.start({ ...bed.engine, reportError });
    bed.server.follow(() => new Promise(() => undefined));
    const id = await launchBatch(bed.engine, onCohorts({ inline: [ward("axolotl")] }));
    await vi.waitFor(() => expect(bed.server.calls).toHaveLength(2), { timeout: 60_000 });
    expect((await localControl({ ...bed.engine, worker }).delete(id, { dryRun: false })).text).toContain(
      "running stops",
    );
    bed.server.follow();
    const next = await launchBatch(bed.engine, onCohorts({ generate: 1 }));
    await vi.waitFor(async () => expect((await control().report(next)).status).toBe("done"), { timeout: 60_000 });
    await worker.stop();
    expect([await tablesHolding("axolotl"), reportError.mock.calls]).toEqual([[], []]);
  });

  it("leaves a cohort that the user has imported since", async () => {
    const id = await launchAs("ann", onCohorts({ inline: [ward("imported")] }));
    await importCohorts(db(), [{ cohort: ward("imported"), origin: "From a file." }], "ann");
    expect((await control().delete(id, { dryRun: false })).cohortIds).toEqual([]);
  });
});

it("deletes a cohort with its earlier versions and every batch that holds either, a pilot's study included", async () => {
  const [first, second] = [ward("quokka"), { ...ward("quokka"), name: "Quokka, mended" }];
  const earlier = await saveTypedCohort(db(), first, "ann");
  const later = await saveTypedCohort(db(), second, "ann", { id: earlier, isCopy: false });
  const used = await runToEnd(bed.engine, await launchAs("ann", onCohorts({ ids: [earlier] })));
  const shown = await planCohortDeletion(bed.engine, researcher("ann"), [later]);
  const pilot = await launchAs("bob", onCohorts({ inline: [ward("one"), ward("two"), second] }, { pilot: true }));

  await expect(planCohortDeletion(bed.engine, researcher("ann"), [later])).rejects.toThrow(
    /The batch .* only its author/,
  );
  await expect(planCohortDeletion(bed.engine, researcher("bob"), [later])).rejects.toThrow(
    /The cohort .* only its author/,
  );
  await expect(control(researcher("bob")).delete(used.id, { dryRun: false })).rejects.toMatchObject({
    kind: "forbidden",
  });
  await expect(planCohortDeletion(bed.engine, SOLE_USER, ["paper-32"])).rejects.toThrow("cannot be deleted");
  expect((await planCohortDeletion(bed.engine, SOLE_USER, [earlier])).cohortIds).toEqual([earlier]);

  const deletion = await planCohortDeletion(bed.engine, SOLE_USER, [later]);
  expect(deletion).toMatchObject({
    batchIds: [pilot, used.id],
    text: expect.stringContaining("and 1 earlier version"),
  });
  await expect(deleteIfConfirmed(bed.engine, deletion, shown.fingerprint)).rejects.toThrow("has changed");
  await deleteForGood(bed.engine, deletion);
  expect(await tablesHolding("quokka")).toEqual([]);
});

it("refuses a second edit of one version of a cohort, unless that version is restored", async () => {
  const id = await saveTypedCohort(db(), ward("original"), null);
  const edit = (word) => saveTypedCohort(db(), ward(word), null, { id, isCopy: false });
  const newer = await edit("mine");
  expect(await edit("mine")).toBe(newer);
  await expect(edit("yours")).rejects.toThrow("edited since you opened it");
  expect([await tablesHolding("Ward yours"), (await findCohorts(db(), [id]))[0].replacedById]).toEqual([[], newer]);
  await setArchived(db(), { id }, false);
  expect(await edit("yours")).not.toBe(newer);
});
