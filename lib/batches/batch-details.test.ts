import { expect, it } from "vitest";
import { listDifferences } from "@/lib/base/list-differences";
import { findBatch, loadLatestSpec, loadSpec } from "@/lib/store/batches";
import { withTestBed } from "@/testing/test-engine";
import { editBatch, loadLineage } from "./batch-details";
import { loadBatchList, toBatchFilter } from "./batch-list";
import { loadFindings } from "./findings";
import { launchBatch } from "./launch-batch";

const bed = withTestBed();
const db = () => bed.engine.database.db;
const small = (name, more = {}) => ({
  kind: "triage",
  name,
  cohorts: { generate: 1 },
  first: { profiles: ["care"] },
  rounds: 1,
  ...more,
});

it("gives a pilot and each rerun a name of its own, and hands on no suffix", async () => {
  const fromForm = async (study, parentId) =>
    findBatch(db(), await launchBatch(bed.engine, study, { parentId, namesApart: true }));
  const pilot = await fromForm(small("Trial (2026)", { pilot: true }));
  const full = await fromForm({ ...(await loadLatestSpec(db(), pilot.id)), pilot: false }, pilot.id);
  const rerun = await fromForm({ ...(await loadLatestSpec(db(), full.id)), closing: "midpoint" }, full.id);
  const third = await fromForm(await loadLatestSpec(db(), rerun.id), rerun.id);
  expect([pilot, full, rerun, third].map(({ name }) => name)).toEqual([
    "Trial (2026) (pilot)",
    "Trial (2026)",
    "Trial (2026) (2)",
    "Trial (2026) (3)",
  ]);

  const lineageOf = async (batch) => loadLineage(db(), batch, await loadSpec(db(), batch.id));
  expect(await lineageOf(rerun)).toMatchObject({
    parent: { id: full.id, differences: ["closing: ratify → midpoint"] },
    reruns: [{ id: third.id }],
  });
  await db().batch.delete({ where: { id: full.id } });
  expect((await lineageOf(rerun)).parent).toBeNull();
});

it("names a list's items, and says when only their contents differ", () => {
  const [before, after] = [
    { a: { list: ["x", { name: "y", n: 1 }] }, b: [] },
    { a: { list: ["x", { name: "y", n: 2 }] }, b: ["z"] },
  ];
  expect(listDifferences(before, after)).toEqual(["a.list: edited", "b: none → z"]);
});

it("renames a batch in its findings and its reruns, and changes no claim", async () => {
  const batch = await bed.run(small("Before"));
  const { claims } = await loadFindings(bed.engine, batch);
  await editBatch(db(), batch.id, { name: "After" });
  expect(await loadFindings(bed.engine, await findBatch(db(), batch.id))).toEqual({
    claims,
    text: expect.stringContaining("Batch “After”"),
  });
  expect((await loadLatestSpec(db(), batch.id)).name).toBe("After");
  await expect(editBatch(db(), batch.id, { name: " ", tags: ["a,b"] })).rejects.toThrow(
    /Give the batch a name[^]*cannot hold a comma/,
  );
});

it("finds batches by words, tags and status, and leaves out the archived", async () => {
  const [kept, shelved] = [await bed.run(small("Ward 50%")), await bed.run(small("Ward 5"))];
  await editBatch(db(), kept.id, { description: "For the Ethics paper", tags: ["Paper 2", "final", "FINAL"] });
  await editBatch(db(), shelved.id, { archived: true });
  const find = async (query) =>
    (await loadBatchList(db(), { skip: 0, take: 50 }, toBatchFilter(query))).batches.map(({ name }) => name);
  for (const query of [
    { q: "ward" },
    { q: "ethics FINAL" },
    { tag: "PAPER 2" },
    { q: "%", archived: "any" },
    { q: kept.id, status: "done" },
  ])
    expect(await find(query)).toEqual(["Ward 50%"]);
  expect([await find({ archived: "yes" }), await find({ q: "ward", kind: "veil" })]).toEqual([["Ward 5"], []]);
  expect((await findBatch(db(), kept.id)).tags).toEqual(["paper 2", "final"]);
});
