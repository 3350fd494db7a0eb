import { expect, test } from "vitest";
import { listCohortNames } from "@/lib/store/cohorts";
import { listRuns } from "@/lib/store/run-lists";
import { describeSettings } from "@/lib/studies/triage/analysis/describe-settings";
import { TWO_PATIENTS } from "@/testing/small-studies";
import { withTestBed } from "@/testing/test-engine";
import { importCohorts, saveTypedCohort, tellApart } from "./cohort-list";
import { toDebateQuery } from "./debate-list";
import { saveProfile } from "./edit-profiles";
import { loadProfile } from "./profile-list";

const bed = withTestBed();
const db = () => bed.engine.database.db;
const ward = (name: string, condition = "flu", size = 2) => ({
  ...TWO_PATIENTS,
  name,
  patients: TWO_PATIENTS.patients.slice(0, size).map((patient) => ({ ...patient, condition })),
});
const add = (...cohorts: object[]) =>
  importCohorts(
    db(),
    cohorts.map((cohort) => ({ cohort, origin: "" })),
    null,
  );
const debate = (first: unknown, second: unknown) =>
  bed.run({
    cohorts: { inline: [TWO_PATIENTS] },
    rounds: 1,
    first: { profiles: [first] },
    second: { profiles: [second] },
  });

test("cohorts of one name show their size and date, and their ids if those are alike too", async () => {
  const { ids } = await add(ward("Twin", "flu", 1), ward("Twin"), ward("twin", "gout"), ward("Twin, alone"));
  const named = await tellApart(db(), await listCohortNames(db(), ids));
  expect(named.map(({ name }) => name.replace(/\d+ \w+ \d{4}, \d\d:\d\d UTC/, "DATE"))).toEqual([
    "Twin · 1 patient, added DATE",
    `Twin · 2 patients, added DATE · ${ids[1]}`,
    `twin · 2 patients, added DATE · ${ids[2]}`,
    "Twin, alone",
  ]);
});

test("an edit takes its cohort's place in the set, even if it is sent twice or taken back", async () => {
  const { ids, addedAt } = await add(ward("One"), ward("Two"), ward("Three"));
  const listSet = async () => (await listCohortNames(db(), { addedAt })).map(({ id }) => id);
  const edit = (id: string, condition: string) =>
    saveTypedCohort(db(), ward("Two", condition), null, { id, isCopy: false });
  const edited = await edit(ids[1], "gout");
  expect(await listSet()).toEqual(ids.with(1, edited));
  await edit(ids[1], "gout");
  await saveTypedCohort(db(), ward("A copy"), null, { id: edited, isCopy: true });
  expect(await listSet()).toEqual(ids.with(1, edited));
  await edit(edited, "flu");
  expect(await listSet()).toEqual(ids);
});

test("a renamed profile keeps its debates in either seat, and a new one of its old name gets none of them", async () => {
  const rename = async (name: string, to: string) =>
    saveProfile(db(), { name: to, kind: "baseline" }, { name, version: (await loadProfile(db(), name)).version });
  const batchesOf = async (profile: string) =>
    (await listRuns(db(), toDebateQuery({ profile }), { skip: 0, take: 9 })).runs.map(({ batchId }) => batchId);
  await saveProfile(db(), { name: "old", kind: "baseline" }, null);
  const first = await debate("old", "baseline");
  await rename("old", "middle");
  const second = await debate("care", "middle");
  await rename("middle", "new");
  await saveProfile(db(), { name: "old", kind: "baseline" }, null);
  const other = await debate("old", "baseline");
  expect([await batchesOf("new"), await batchesOf("old")]).toEqual([[second.id, first.id], [other.id]]);
  await rename("old", "other");
  await rename("new", "old");
  expect([await batchesOf("old"), await batchesOf("other")]).toEqual([[second.id, first.id], [other.id]]);
});

test("a batch's settings say what a rule-based agent left unread", async () => {
  const reader = { name: "reader", kind: "baseline", documents: [{ title: "Leaf", text: "Words." }] };
  const { id } = await debate(reader, { name: "plain", kind: "baseline" });
  const settings = new Map(describeSettings(await bed.engine.getSnapshot(id)));
  expect(settings.get("Profile “Reader”")).toContain("the texts of “Reader” go unread");
  expect(settings.get("Profile “Plain”")).not.toContain("unread");
});
