import type { Db } from "./database";
import type { Invitation } from "./generated/client";
import { hasAdmin, type Transaction } from "./people";

export type { Invitation };

export async function addInvitation(db: Db, data: Invitation): Promise<void> {
  await db.invitation.deleteMany({ where: { expiresAt: { lte: new Date() } } });
  await db.invitation.create({ data });
}

/** Null unless the invitation can still be used. */
export async function findInvitation(db: Transaction, hash: string): Promise<Invitation | null> {
  const invitation = await db.invitation.findUnique({ where: { hash, expiresAt: { gt: new Date() } } });
  return invitation?.madeById === null && (await hasAdmin(db)) ? null : invitation;
}

export function listInvitations(db: Db): Promise<Invitation[]> {
  return db.invitation.findMany({
    where: { madeById: { not: null }, expiresAt: { gt: new Date() } },
    orderBy: { expiresAt: "desc" },
  });
}

export async function deleteInvitation(db: Transaction, hash: string): Promise<void> {
  await db.invitation.deleteMany({ where: { hash } });
}
