"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { act } from "@/app/_access/act";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import { setArchived } from "@/lib/store/cohorts";
import { cohortsHref } from "@/lib/triage/cohorts/cohort-links";
import { basisSchema, cohortFilterOf, importCohorts, saveTypedCohort } from "@/lib/views/cohort-list";

const text = z.string().max(1000).optional();
const selectionSchema = z.strictObject({ id: text, q: text, added: text, archived: text });

/** Gives the address of what was stored. The cohorts come as JSON, since Next limits how many objects a form may send. */
export async function importCohortsAction(json: string): Promise<ActionResult<string>> {
  return act("researcher", async ({ db }) => {
    const { ids, addedAt } = await importCohorts(db, JSON.parse(parseInput(z.string(), json)));
    return ids.length === 1 ? `/cohorts/${ids[0]}` : cohortsHref({ added: String(addedAt.getTime()) });
  });
}

export async function saveCohortAction(cohort: unknown, basis: unknown): Promise<ActionResult<string>> {
  return act("researcher", ({ db }) => saveTypedCohort(db, cohort, parseInput(basisSchema.optional(), basis)));
}

export async function archiveCohortsAction(selection: unknown, isArchived: boolean): Promise<ActionResult<void>> {
  return act("researcher", async ({ db }) => {
    const { id, ...query } = parseInput(selectionSchema, storable(selection));
    await setArchived(db, id === undefined ? cohortFilterOf(query) : { id }, parseInput(z.boolean(), isArchived));
    refresh();
  });
}
