import type { NewCohort } from "@/lib/study/study-kind";
import type { Db } from "./database";
import type { Cohort as CohortRow, Prisma } from "./generated/client";

export type StoredCohort = Omit<CohortRow, "definition"> & { definition: unknown };
export type SavedCohort = NewCohort & { origin: string | null };

export interface CohortFilter {
  /** Part of the name. */
  search?: string;
  /** Cohorts that were added together share their time. */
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
  createdAt: Date = new Date(),
): Promise<void> {
  for (let from = 0; from < cohorts.length; from += CHUNK) {
    await db.$executeRaw`
      INSERT INTO "Cohort" (id, name, source, origin, definition, "createdAt") SELECT *, ${createdAt.toISOString()}::timestamptz
      FROM json_to_recordset(${JSON.stringify(cohorts.slice(from, from + CHUNK))}::json) AS cohort(id text, name text, source text, origin text, definition json)
      ON CONFLICT DO NOTHING`;
  }
}

/** All or none. One that was stored before joins the others, out of the archive. Gives the time that they share. */
export function saveCohorts(db: Db, cohorts: SavedCohort[], replacedId?: string): Promise<Date> {
  const now = new Date();
  return db.$transaction(async (tx) => {
    if (replacedId) await tx.cohort.updateMany({ where: { id: replacedId }, data: { archivedAt: now } });
    await tx.cohort.updateMany({
      where: { id: { in: cohorts.map(({ id }) => id) } },
      data: { createdAt: now, archivedAt: null },
    });
    await addCohorts(tx, cohorts, now);
    return now;
  });
}

export async function setArchived(db: Db, which: CohortFilter | { id: string }, isArchived: boolean): Promise<void> {
  await db.cohort.updateMany({
    where: "id" in which ? which : matching(which),
    data: { archivedAt: isArchived ? new Date() : null },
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

/** Those with these ids, archived or not, or those that match a filter. */
export function listCohortNames(db: Db, which: string[] | CohortFilter = {}): Promise<CohortName[]> {
  return db.cohort.findMany({
    where: Array.isArray(which) ? { id: { in: which } } : matching(which),
    select: { id: true, name: true, source: true },
    orderBy: NEWEST_FIRST,
  });
}
