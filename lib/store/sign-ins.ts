import type { Db } from "./database";

/** Counts one more sign-in attempt, and returns the count and the seconds until the count resets. */
export async function countTry(
  db: Db,
  key: string,
  windowSeconds: number,
): Promise<{ count: number; secondsLeft: number }> {
  await db.$executeRaw`DELETE FROM "SignInTally" WHERE since <= now() - ${windowSeconds}::int * interval '1 second'`;
  const [tally] = await db.$queryRaw<{ count: number; age: number }[]>`
    INSERT INTO "SignInTally" (key, count, since) VALUES (${key}, 1, now())
    ON CONFLICT (key) DO UPDATE SET count = "SignInTally".count + 1
    RETURNING count, extract(epoch FROM now() - since)::float8 AS age`;
  return { count: tally?.count ?? Infinity, secondsLeft: windowSeconds - (tally?.age ?? 0) };
}

export async function discountTry(db: Db, key: string): Promise<void> {
  await db.signInTally.updateMany({ where: { key }, data: { count: { decrement: 1 } } });
}

export async function forgetTries(db: Db, key: string): Promise<void> {
  await db.signInTally.deleteMany({ where: { key } });
}

/** Stores `offered` unless another process has already stored a secret, and returns the stored secret. */
export async function keepCookieSecret(db: Db, offered: string): Promise<string> {
  await db.cookieSecret.createMany({ data: [{ id: 1, value: offered }], skipDuplicates: true });
  return (await db.cookieSecret.findUniqueOrThrow({ where: { id: 1 } })).value;
}
