import { setTimeout as sleep } from "node:timers/promises";
import { mayDelete, type Viewer } from "@/lib/access/roles";
import { contentHash } from "@/lib/base/content-hash";
import { InputError } from "@/lib/base/input-error";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import type { Dashboard, Runtime } from "@/lib/runtime";
import { sum } from "@/lib/stats/moments";
import { cancelBatch, listBatches, type Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import {
  countNotesIn,
  deleteRows,
  listLaunchedCohorts,
  listWithEarlierVersions,
  type CohortToDelete,
} from "@/lib/store/deletion";
import { listWaits } from "@/lib/store/open-calls";
import { findNames } from "@/lib/studies/registry";

const NAMES_SHOWN = 5;
const WAIT_FOR_CALLS = { looks: 25, everyMs: 200 };

export interface Confirmation {
  /** Describes what would be deleted. */
  text: string;
  /** A hash of the batches and cohorts to delete, so that a confirmation is valid only for what the user saw. */
  fingerprint: string;
}

export interface Deletion extends Confirmation {
  batchIds: string[];
  cohortIds: string[];
}

function listNames(all: { name: string }[], singular: string, plural: string): string {
  const names = all.slice(0, NAMES_SHOWN).map(({ name }) => `“${name}”`);
  if (all.length > NAMES_SHOWN) names.push(`${formatCount(all.length - NAMES_SHOWN)} more`);
  return all.length === 1
    ? `the ${singular} ${formatList(names)}`
    : `${pluralise(all.length, singular, plural)} (${formatList(names)})`;
}

async function describeBatches(db: Db, batches: Batch[]): Promise<string> {
  const { run, runs } = findNames(batches[0]?.kind ?? "");
  const notes = await countNotesIn(
    db,
    batches.map(({ id }) => id),
  );
  const parts = [pluralise(sum(batches.map(({ runCount }) => runCount)), run, runs), "every reply", "the bill"];
  if (notes > 0) parts.push(pluralise(notes, "note"));
  if (batches.some(({ annotations }) => Object.keys(annotations).length > 0))
    parts.push("every label that people gave");
  const running = batches.some(({ status }) => status === "running") ? " Work that is running stops." : "";
  return `${listNames(batches, "batch", "batches")}, with ${formatList(parts)}.${running}`;
}

function toDeletion(batches: Batch[], cohorts: CohortToDelete[], text: string): Deletion {
  const [batchIds, cohortIds] = [batches.map(({ id }) => id), cohorts.map(({ id }) => id)];
  return { batchIds, cohortIds, text, fingerprint: contentHash([batchIds, cohortIds]) };
}

function checkAuthor(viewer: Viewer, all: (Batch | CohortToDelete)[], noun: string): void {
  const foreign = all.find((one) => !mayDelete(viewer, one));
  if (foreign)
    throw InputError.at(
      "",
      `The ${noun} “${foreign.name}” would go, and only its author or an admin may delete it.`,
      "forbidden",
    );
}

/** Cohorts stored at these batches' launch hold their patients, so are deleted too, unless another batch uses them. */
async function listOrphans(db: Db, batches: Batch[], uses: Map<string, string[]>): Promise<CohortToDelete[]> {
  const going = new Set(batches.map(({ id }) => id));
  const kept = new Set([...uses].flatMap(([id, cohortIds]) => (going.has(id) ? [] : cohortIds)));
  return listLaunchedCohorts(
    db,
    batches.flatMap(({ id }) => uses.get(id) ?? []).filter((id) => !kept.has(id)),
  );
}

function describeOrphans(orphans: CohortToDelete[]): string {
  return orphans.length > 0
    ? ` Also deleted: ${pluralise(orphans.length, "cohort")} that a launch stored and no other batch uses.`
    : "";
}

/** Batches that have copied these batches' transcripts hold their patients too. */
async function listDerived(db: Db, viewer: Viewer, batches: Batch[]): Promise<Batch[]> {
  const derived: Batch[] = [];
  for (const { id } of batches) derived.push(...(await listBatches(db, {}, { sourceId: id })));
  checkAuthor(viewer, derived, "batch");
  return derived;
}

function describeDerived(derived: Batch[]): string {
  return derived.length > 0
    ? ` Also deleted, for holding the same transcripts: ${listNames(derived, "batch", "batches")}, with every label.`
    : "";
}

export async function planBatchDeletion(runtime: Runtime, viewer: Viewer, batch: Batch): Promise<Deletion> {
  const { db } = runtime.database;
  checkAuthor(viewer, [batch], "batch");
  const orphans = await listOrphans(db, [batch], await runtime.loadCohortUses());
  const derived = await listDerived(db, viewer, [batch]);
  const text = `This deletes ${await describeBatches(db, [batch])}${describeDerived(derived)}${describeOrphans(orphans)}`;
  return toDeletion([batch, ...derived], orphans, text);
}

/** Includes the cohorts' earlier versions, which hold the same patients, and every batch that has a copy of any. */
export async function planCohortDeletion(runtime: Runtime, viewer: Viewer, ids: string[]): Promise<Deletion> {
  const { db } = runtime.database;
  const cohorts = await listWithEarlierVersions(db, ids);
  if (cohorts.length === 0) throw InputError.at("", "There is no such cohort.", "missing");
  if (cohorts.some(({ source }) => source === "paper"))
    throw InputError.at(
      "",
      "The paper’s cohort comes with Equipoise, and cannot be deleted. Archive it instead.",
      "conflict",
    );
  const [going, asked, uses] = [new Set(cohorts.map(({ id }) => id)), new Set(ids), await runtime.loadCohortUses()];
  const batches = (await listBatches(db)).filter(({ id }) => uses.get(id)?.some((used) => going.has(used)));
  checkAuthor(viewer, cohorts, "cohort");
  checkAuthor(viewer, batches, "batch");
  const derived = await listDerived(db, viewer, batches);
  const named = cohorts.filter(({ id }) => asked.has(id));
  const versions =
    cohorts.length > named.length ? ` and ${pluralise(cohorts.length - named.length, "earlier version")}` : "";
  const them = cohorts.length === 1 ? "it" : "them";
  const orphans = (await listOrphans(db, batches, uses)).filter(({ id }) => !going.has(id));
  const users =
    batches.length > 0
      ? `It also deletes what used ${them}: ${await describeBatches(db, batches)}`
      : `No batch used ${them}.`;
  const text = `This deletes ${listNames(named, "cohort", "cohorts")}${versions}. ${users}${describeDerived(derived)}${describeOrphans(orphans)}`;
  return toDeletion([...batches, ...derived], [...cohorts, ...orphans], text);
}

export async function deleteForGood(
  { database, worker, clearCaches }: Runtime & Partial<Pick<Dashboard, "worker">>,
  { batchIds, cohortIds }: Deletion,
): Promise<void> {
  const { db } = database;
  for (const id of batchIds) await cancelBatch(db, id);
  worker?.wake();
  // A worker that is still billing its dropped calls could deadlock with the deletion.
  let looks = WAIT_FOR_CALLS.looks;
  for (const id of batchIds)
    while ((await listWaits(db, id)).length > 0 && looks-- > 0) await sleep(WAIT_FOR_CALLS.everyMs);
  await deleteRows(database, batchIds, cohortIds);
  clearCaches();
}

/** A page calls this twice: first to learn what would be deleted, then with the fingerprint that the user confirmed. */
export async function deleteIfConfirmed(
  dashboard: Dashboard,
  deletion: Deletion,
  confirmed: unknown,
): Promise<Confirmation> {
  const { text, fingerprint } = deletion;
  if (confirmed === fingerprint) await deleteForGood(dashboard, deletion);
  else if (confirmed) throw InputError.at("", "What would go has changed. Close this, and look again.", "conflict");
  return { text, fingerprint };
}
