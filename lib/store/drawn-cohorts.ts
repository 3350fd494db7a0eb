import type { StoredCohort } from "./cohorts";
import type { Db } from "./database";

/** The cohorts that were drawn at random from a table's rows, and are not archived. */
export function listDrawnCohorts(db: Db): Promise<Pick<StoredCohort, "definition" | "origin">[]> {
  return db.cohort.findMany({
    where: { archivedAt: null, origin: { contains: "Drawn by lot: rows" } },
    select: { definition: true, origin: true },
  });
}
