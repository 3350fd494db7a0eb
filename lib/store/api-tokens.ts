import type { Person } from "@/lib/access/roles";
import type { Db } from "./database";
import type { ApiToken } from "./generated/client";
import { PERSON } from "./people";

export type { ApiToken };

const USE_NOTED_EVERY_MS = 60_000;

export async function addToken(db: Db, data: Omit<ApiToken, "createdAt" | "lastUsedAt">): Promise<void> {
  await db.apiToken.create({ data });
}

export function listTokens(db: Db, userId: string): Promise<ApiToken[]> {
  return db.apiToken.findMany({ where: { userId }, orderBy: { createdAt: "desc" } });
}

export async function deleteToken(db: Db, userId: string, hash: string): Promise<void> {
  await db.apiToken.deleteMany({ where: { userId, hash } });
}

export async function findTokenOwner(db: Db, hash: string): Promise<Person | null> {
  const token = await db.apiToken.findUnique({ where: { hash }, include: { user: { select: PERSON } } });
  if (token && Date.now() - Number(token.lastUsedAt) > USE_NOTED_EVERY_MS)
    await db.apiToken.updateMany({ where: { hash }, data: { lastUsedAt: new Date() } });
  return token?.user ?? null;
}
