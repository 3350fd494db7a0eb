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

/** Returns false if `where.version` is no longer the stored version. */
export async function replaceProfile(
  db: Db,
  where: { name: string; version: number },
  profile: { name: string },
): Promise<boolean> {
  const data = { name: profile.name, definition: profile, version: { increment: 1 } };
  return (await db.profile.updateMany({ where, data })).count > 0;
}

export async function removeProfile(db: Db, name: string): Promise<void> {
  await db.profile.deleteMany({ where: { name } });
}
