import type { Db } from "./database";

/** What users have stored, apart from what every new database starts with. */
export async function countOwnData(
  db: Db,
  starting: { cohortIds: string[]; profiles: string[]; collections: readonly string[] },
): Promise<Record<string, number>> {
  return {
    batches: await db.batch.count(),
    cohorts: await db.cohort.count({ where: { id: { notIn: starting.cohortIds } } }),
    profiles: await db.profile.count({ where: { name: { notIn: starting.profiles } } }),
    collections: await db.collection.count({ where: { name: { notIn: [...starting.collections] } } }),
    prices: await db.price.count(),
    people: await db.user.count(),
    limits: await db.providerLimit.count(),
  };
}

export async function ping(db: Db): Promise<void> {
  await db.$queryRaw`SELECT 1`;
}
