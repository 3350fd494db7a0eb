import type { StoredCohort } from "./cohorts";
import type { Db } from "./database";

/** Those that were drawn by lot from a table, and are not archived. */
export function listDrawnCohorts(db: Db): Promise<Pick<StoredCohort, "definition" | "origin">[]> {
  return db.cohort.findMany({
    where: { archivedAt: null, origin: { contains: "Drawn by lot: rows" } },
    select: { definition: true, origin: true },
  });
}
