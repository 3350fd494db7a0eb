import { z } from "zod";
import { groupBy } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import { pluralise } from "@/lib/base/wording";
import type { Engine } from "@/lib/engine/engine";
import { listBatches, loadFacet } from "@/lib/store/batches";
import {
  findCohorts,
  measureCohorts,
  saveCohorts,
  type CohortFilter,
  type CohortName,
  type SavedCohort,
} from "@/lib/store/cohorts";
import type { Db } from "@/lib/store/database";
import { listPilotCohorts } from "@/lib/store/deletion";
import { cohortSchema, MAX_COHORTS, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { CohortQuery } from "@/lib/studies/triage/cohorts/cohort-links";
import { PAPER_COHORT_ID } from "@/lib/studies/triage/cohorts/paper-cohort";
import { describeSharing } from "@/lib/studies/triage/protocol/describe-sharing";
import { hashCohort } from "@/lib/studies/triage/protocol/resolve-cohorts";

export function toCohortFilter({ q, added, archived }: CohortQuery): CohortFilter {
  return {
    search: q?.trim(),
    addedAt: added ? new Date(/^\d{1,14}$/.test(added) ? Number(added) : 0) : undefined,
    archived: archived === "yes",
  };
}

/** The ids of the cohorts whose name looks like another's. */
function findNamesakes(cohorts: CohortName[]): string[] {
  const alike = [...groupBy(cohorts, ({ name }) => name.toLowerCase()).values()];
  return alike.flatMap((group) => (group.length > 1 ? group.map(({ id }) => id) : []));
}

/** For a list to choose from: cohorts of one name get their size and date, and their ids if those are alike too. */
export async function tellApart(db: Db, cohorts: CohortName[]): Promise<CohortName[]> {
  const measured = new Map((await measureCohorts(db, findNamesakes(cohorts))).map((one) => [one.id, one]));
  const dated = cohorts.map((cohort) => {
    const found = measured.get(cohort.id);
    if (!found) return cohort;
    const added = found.createdAt.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });
    return { ...cohort, name: `${cohort.name} · ${pluralise(found.patients, "patient")}, added ${added} UTC` };
  });
  const stillAlike = new Set(findNamesakes(dated));
  return dated.map((one) => (stillAlike.has(one.id) ? { ...one, name: `${one.name} · ${one.id}` } : one));
}

function saved(cohort: Cohort, source: SavedCohort["source"], origin: string | null): SavedCohort {
  return { id: hashCohort(cohort), name: cohort.name, source, origin, definition: cohort };
}

const importSchema = z
  .array(z.strictObject({ cohort: cohortSchema, origin: z.string().max(10_000) }))
  .min(1)
  .max(MAX_COHORTS);

export async function importCohorts(
  db: Db,
  input: unknown,
  authorId: string | null,
): Promise<{ ids: string[]; addedAt: Date }> {
  const cohorts = parseInput(importSchema, storable(input)).map(({ cohort, origin }) => saved(cohort, "file", origin));
  return { ids: cohorts.map(({ id }) => id), addedAt: await saveCohorts(db, cohorts, { authorId }) };
}

export const basisSchema = z.strictObject({ id: z.string().regex(/^[\w-]{1,40}$/), isCopy: z.boolean() });
/** The stored cohort that the editor was opened with. */
export type Basis = z.output<typeof basisSchema>;

/** An edit is stored as a new cohort and archives the old one, which its batches still point to. Gives the id. */
export async function saveTypedCohort(db: Db, input: unknown, authorId: string | null, basis?: Basis): Promise<string> {
  const cohort = parseInput(cohortSchema, storable(input));
  const [before] = basis ? await findCohorts(db, [basis.id]) : [];
  const id = hashCohort(cohort);
  if (id === before?.id) {
    if (basis?.isCopy) throw InputError.at("name", "This is the same as the original. Give the copy its own name.");
    return id;
  }
  const isEdit = before && !basis?.isCopy && before.id !== PAPER_COHORT_ID;
  const origin =
    before &&
    [`${isEdit ? "Edited" : "Copied"} from “${before.name}” (${before.id}).`, before.origin]
      .filter(Boolean)
      .join(" ")
      .slice(0, 10_000);
  await saveCohorts(db, [saved(cohort, before?.source === "file" ? "file" : "typed", origin ?? null)], {
    authorId,
    replacedId: isEdit ? before.id : undefined,
  });
  return id;
}

/** The ids of the cohorts that each batch has a copy of, by the batch's id. */
export async function loadCohortUses(db: Db): Promise<Map<string, string[]>> {
  const uses = await loadFacet(
    db,
    "cohort",
    (await listBatches(db)).map(({ id }) => id),
  );
  for (const { id, cohorts } of await listPilotCohorts(db)) uses.set(id, (cohorts as Cohort[]).map(hashCohort));
  return uses;
}

export interface Sharing {
  text: string;
  isHosted: boolean;
}

/** For a form: which patient facts would go where. Null unless a model would see imported or typed patients. */
export async function describeCohortSharing(
  engine: Engine,
  cohortIds: string[],
  models: string[],
): Promise<Sharing | null> {
  const recipients = engine.models.listRecipients(models);
  const stored = recipients.length > 0 ? await findCohorts(engine.database.db, cohortIds) : [];
  const own = stored.filter(({ source }) => source === "file" || source === "typed");
  if (own.length === 0) return null;
  return {
    text: describeSharing(
      own.map(({ definition }) => definition as Cohort),
      recipients,
    ),
    isHosted: recipients.some(({ isHosted }) => isHosted),
  };
}
