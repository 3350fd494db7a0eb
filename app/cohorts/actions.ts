"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { authoriseAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import { parseJson } from "@/lib/base/parse-json";
import { storable } from "@/lib/base/storable";
import { deleteIfConfirmed, planCohortDeletion, type Confirmation } from "@/lib/batches/deletion";
import { listCohortNames, setArchived } from "@/lib/store/cohorts";
import { MAX_COHORTS } from "@/lib/studies/triage/cohorts/cohort";
import { cohortsHref } from "@/lib/studies/triage/cohorts/cohort-links";
import {
  basisSchema,
  describeCohortSharing,
  importCohorts,
  saveTypedCohort,
  toCohortFilter,
  type Sharing,
} from "@/lib/studies/triage/queries/cohort-list";

const text = z.string().max(1000).optional();
const selectionSchema = z.strictObject({ id: text, q: text, added: text, archived: text });
const sharingSchema = z.strictObject({
  cohortIds: z.array(basisSchema.shape.id).max(MAX_COHORTS),
  models: z.array(z.string().max(1000)).max(10),
});

/** Returns the URL of what was stored. The cohorts come as JSON, since Next limits how many objects a form may send. */
export async function importCohortsAction(json: string): Promise<ActionResult<string>> {
  return authoriseAction("researcher", async ({ db, viewer }) => {
    const cohorts: unknown = parseJson(parseInput(z.string(), json));
    const { ids, addedAt } = await importCohorts(db, cohorts, viewer.person?.id ?? null);
    return ids.length === 1 ? `/cohorts/${ids[0]}` : cohortsHref({ added: String(addedAt.getTime()) });
  });
}

export async function saveCohortAction(cohort: unknown, basis: unknown): Promise<ActionResult<string>> {
  return authoriseAction("researcher", ({ db, viewer }) =>
    saveTypedCohort(db, cohort, viewer.person?.id ?? null, parseInput(basisSchema.optional(), basis)),
  );
}

export async function archiveCohortsAction(selection: unknown, isArchived: boolean): Promise<ActionResult<void>> {
  return authoriseAction("researcher", async ({ db }) => {
    const { id, ...query } = parseInput(selectionSchema, storable(selection));
    await setArchived(db, id === undefined ? toCohortFilter(query) : { id }, parseInput(z.boolean(), isArchived));
    refresh();
  });
}

/** Without `confirmed`, only reports what would be deleted. */
export async function deleteCohortsAction(selection: unknown, confirmed?: string): Promise<ActionResult<Confirmation>> {
  return authoriseAction("researcher", async (visit) => {
    const { id, ...query } = parseInput(selectionSchema, storable(selection));
    const ids = id === undefined ? (await listCohortNames(visit.db, toCohortFilter(query))).map(({ id }) => id) : [id];
    return deleteIfConfirmed(visit, await planCohortDeletion(visit, visit.viewer, ids), confirmed);
  });
}

export async function describeSharingAction(asked: unknown): Promise<ActionResult<Sharing | null>> {
  return authoriseAction("researcher", (visit) => {
    const { cohortIds, models } = parseInput(sharingSchema, asked);
    return describeCohortSharing(visit, cohortIds, models);
  });
}
