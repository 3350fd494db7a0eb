import type { NewCohort } from "@/lib/study-kit/protocol";
import { addCohorts } from "./cohorts";
import { addDocuments } from "./collections";
import type { Db } from "./database";
import { addProfiles } from "./profiles";

/** What every new database holds. */
export interface StartingData {
  cohorts: NewCohort[];
  profiles: Parameters<typeof addProfiles>[1];
  documents: Parameters<typeof addDocuments>[1];
}

export async function addStartingData(db: Db, { cohorts, profiles, documents }: StartingData): Promise<void> {
  await addCohorts(db, cohorts);
  await addProfiles(db, profiles);
  await addDocuments(db, documents);
}

/** What users have stored, apart from the starting data. */
export async function countOwnData(db: Db, starting: StartingData[]): Promise<Record<string, number>> {
  const cohortIds = starting.flatMap(({ cohorts }) => cohorts.map(({ id }) => id));
  const profiles = starting.flatMap(({ profiles }) => profiles.map(({ name }) => name));
  const collections = starting.flatMap(({ documents }) => documents.map(({ collectionName }) => collectionName));
  return {
    batches: await db.batch.count(),
    cohorts: await db.cohort.count({ where: { id: { notIn: cohortIds } } }),
    profiles: await db.profile.count({ where: { name: { notIn: profiles } } }),
    collections: await db.collection.count({ where: { name: { notIn: collections } } }),
    wordings: await db.wording.count(),
    prices: await db.price.count(),
    people: await db.user.count(),
    limits: await db.providerLimit.count(),
  };
}

export async function ping(db: Db): Promise<void> {
  await db.$queryRaw`SELECT 1`;
}
