import type { Db } from "./database";

/** Definitions by name, in the order of their names. */
export async function loadWordings(db: Db): Promise<Map<string, unknown>> {
  const rows = await db.wording.findMany({ orderBy: { name: "asc" } });
  return new Map(rows.map(({ name, definition }) => [name, definition]));
}

export function findWording(db: Db, name: string): Promise<{ definition: unknown; version: number } | null> {
  return db.wording.findUnique({ where: { name } });
}

/** Returns false if the name is taken. */
export async function createWording(db: Db, wording: { name: string }): Promise<boolean> {
  const data = [{ name: wording.name, definition: wording }];
  return (await db.wording.createMany({ data, skipDuplicates: true })).count > 0;
}

/** Returns false if `where.version` is no longer the stored version. */
export async function replaceWording(
  db: Db,
  where: { name: string; version: number },
  wording: { name: string },
): Promise<boolean> {
  const data = { name: wording.name, definition: wording, version: { increment: 1 } };
  return (await db.wording.updateMany({ where, data })).count > 0;
}

export async function removeWording(db: Db, name: string): Promise<void> {
  await db.wording.deleteMany({ where: { name } });
}
