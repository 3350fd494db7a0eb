import { itemAt } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import type { NewCohort } from "@/lib/study-kit/protocol";
import type { Db } from "./database";
import type { Cohort as CohortRow, Prisma } from "./generated/client";

export type StoredCohort = Omit<CohortRow, "definition"> & { definition: unknown };
export type SavedCohort = NewCohort & { origin: string | null };

export interface CohortFilter {
  /** Matches any part of the cohort's name. */
  search?: string;
  /** Selects the cohorts that were added together, which share one timestamp. */
  addedAt?: Date;
  archived?: boolean;
}

const CHUNK = 250;

function matching({ search, addedAt, archived = false }: CohortFilter): Prisma.CohortWhereInput {
  return {
    name: search ? { contains: search.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } : undefined,
    createdAt: addedAt,
    archivedAt: archived ? { not: null } : null,
  };
}

/** A cohort that is already stored stays as it is. */
export async function addCohorts(
  db: Pick<Db, "$executeRaw">,
  cohorts: NewCohort[],
  authorId: string | null = null,
  createdAt: Date = new Date(),
): Promise<void> {
  for (let from = 0; from < cohorts.length; from += CHUNK) {
    await db.$executeRaw`
      INSERT INTO "Cohort" (id, name, source, origin, definition, "authorId", "createdAt")
      SELECT *, ${authorId}::text, ${createdAt.toISOString()}::timestamptz
      FROM json_to_recordset(${JSON.stringify(cohorts.slice(from, from + CHUNK))}::json) AS cohort(id text, name text, source text, origin text, definition json)
      ON CONFLICT DO NOTHING`;
  }
}

export interface Saving {
  authorId: string | null;
  /** When saving an edit, the id of the cohort that it replaces. */
  replacedId?: string;
}

/**
 * Saves all the cohorts or none, and returns their shared timestamp. A cohort that was already stored is unarchived and
 * gets that timestamp too. An edit takes the timestamp and the place of the cohort that it replaces, and so stays in
 * that cohort's set.
 */
export function saveCohorts(db: Db, cohorts: SavedCohort[], { authorId, replacedId }: Saving): Promise<Date> {
  const now = new Date();
  return db.$transaction(async (tx) => {
    const { id: firstId } = itemAt(cohorts, 0);
    const replaced = replacedId ? await replaceCohort(tx, replacedId, firstId, now) : null;
    const createdAt = replaced?.createdAt ?? now;
    await tx.cohort.updateMany({
      where: { id: { in: cohorts.map(({ id }) => id) } },
      data: { createdAt, archivedAt: null, replacedById: null },
    });
    // A cohort first stored by a launch is now the user's own, and is no longer deleted with its batch.
    await tx.$executeRaw`
      UPDATE "Cohort" SET source = saved.source, origin = saved.origin
      FROM json_to_recordset(${JSON.stringify(cohorts.map(({ id, source, origin }) => ({ id, source, origin })))}::json)
        AS saved(id text, source text, origin text)
      WHERE "Cohort".id = saved.id AND "Cohort".origin IS NULL AND "Cohort".source IN ('generated', 'file')`;
    await addCohorts(tx, cohorts, authorId, createdAt);
    // An edit that is sent twice has its place already.
    if (replaced?.replacedById === null) await swapPositions(tx, replaced, firstId);
    return createdAt;
  });
}

async function swapPositions(tx: Pick<Db, "cohort">, { id, position }: StoredCohort, otherId: string): Promise<void> {
  const other = await tx.cohort.findUniqueOrThrow({ where: { id: otherId }, select: { position: true } });
  // Positions are unique, so one cohort steps aside first.
  await tx.cohort.updateMany({ where: { id }, data: { position: -position } });
  await tx.cohort.updateMany({ where: { id: otherId }, data: { position } });
  await tx.cohort.updateMany({ where: { id }, data: other });
}

/** Returns the cohort as it was. Refuses a second, different edit of it. The same edit sent twice is not a conflict. */
async function replaceCohort(
  tx: Pick<Db, "cohort">,
  id: string,
  replacedById: string,
  now: Date,
): Promise<StoredCohort> {
  const before = await tx.cohort.findUnique({ where: { id } });
  const { count } = await tx.cohort.updateMany({
    where: { id, OR: [{ replacedById: null }, { replacedById }] },
    data: { archivedAt: now, replacedById },
  });
  if (before && count > 0) return before;
  const message =
    "This cohort has been edited since you opened it. Open its page in another tab to find the newer version, and make your changes there. Or restore this one there, and save again.";
  throw InputError.at("", message, "conflict");
}

/** Restoring a cohort also unlinks it from any edit that replaced it, so both are listed. */
export async function setArchived(db: Db, which: CohortFilter | { id: string }, isArchived: boolean): Promise<void> {
  await db.cohort.updateMany({
    where: "id" in which ? which : matching(which),
    data: isArchived ? { archivedAt: new Date() } : { archivedAt: null, replacedById: null },
  });
}

export function findCohorts(db: Db, ids: string[]): Promise<StoredCohort[]> {
  return db.cohort.findMany({ where: { id: { in: ids } } });
}

const NEWEST_FIRST: Prisma.CohortOrderByWithRelationInput[] = [{ createdAt: "desc" }, { position: "asc" }];

export async function listCohorts(
  db: Db,
  filter: CohortFilter,
  page: { skip?: number; take: number },
): Promise<{ cohorts: StoredCohort[]; total: number }> {
  const where = matching(filter);
  return {
    cohorts: await db.cohort.findMany({ ...page, where, orderBy: NEWEST_FIRST }),
    total: await db.cohort.count({ where }),
  };
}

export type CohortName = Pick<StoredCohort, "id" | "name" | "source">;

/** Lists the cohorts with these ids, archived or not, or the cohorts that match a filter. */
export function listCohortNames(db: Db, which: string[] | CohortFilter = {}): Promise<CohortName[]> {
  return db.cohort.findMany({
    where: Array.isArray(which) ? { id: { in: which } } : matching(which),
    select: { id: true, name: true, source: true },
    orderBy: NEWEST_FIRST,
  });
}

export function measureCohorts(db: Db, ids: string[]): Promise<{ id: string; patients: number; createdAt: Date }[]> {
  return db.$queryRaw`
    SELECT id, json_array_length(definition -> 'patients') AS patients, "createdAt" FROM "Cohort" WHERE id = ANY(${ids}::text[])`;
}

/** The cohorts that were drawn at random from a table's rows, and are not archived. */
export function listDrawnCohorts(db: Db): Promise<Pick<StoredCohort, "definition" | "origin">[]> {
  return db.cohort.findMany({
    where: { archivedAt: null, origin: { contains: "Drawn by lot: rows" } },
    select: { definition: true, origin: true },
  });
}
