import type { Db } from "./database";

/** A profile that is already stored stays as it is. */
export async function addProfiles(db: Db, profiles: readonly { name: string }[]): Promise<void> {
  await db.profile.createMany({
    data: profiles.map((profile) => ({ name: profile.name, definition: profile })),
    skipDuplicates: true,
  });
}

/** Definitions by name, oldest first. */
export async function loadProfiles(db: Db): Promise<Map<string, unknown>> {
  const rows = await db.profile.findMany({ orderBy: { position: "asc" } });
  return new Map(rows.map(({ name, definition }) => [name, definition]));
}

export function findProfile(db: Db, name: string): Promise<{ definition: unknown; version: number } | null> {
  return db.profile.findUnique({ where: { name } });
}

/** Returns false if the name is taken. */
export async function createProfile(db: Db, profile: { name: string }): Promise<boolean> {
  const data = [{ name: profile.name, definition: profile }];
  return (await db.profile.createMany({ data, skipDuplicates: true })).count > 0;
}

/** Returns false if `where.version` is no longer the stored version. `seats` are the labels that hold a profile's name. */
export function replaceProfile(
  db: Db,
  where: { name: string; version: number },
  profile: { name: string },
  seats: readonly string[],
): Promise<boolean> {
  const data = { name: profile.name, definition: profile, version: { increment: 1 } };
  return db.$transaction(async (tx) => {
    if ((await tx.profile.updateMany({ where, data })).count === 0) return false;
    // A conflict is a batch that ran with another profile, which had this name earlier.
    if (profile.name !== where.name)
      await tx.$executeRaw`
        INSERT INTO "FormerName" ("batchId", name, "profileName")
        SELECT id, ${where.name}::text, ${profile.name}::text FROM "Batch", unnest(${seats}::text[]) AS seat
        WHERE jsonb_exists(facets -> seat, ${where.name}::text) ON CONFLICT DO NOTHING`;
    return true;
  });
}

export async function removeProfile(db: Db, name: string): Promise<void> {
  await db.profile.deleteMany({ where: { name } });
}
