import { randomUUID } from "node:crypto";
import type { Person, Role } from "@/lib/access/roles";
import { InputError } from "@/lib/base/input-error";
import type { Db } from "./database";
import type { Prisma } from "./generated/client";

export type Transaction = Prisma.TransactionClient;

export const PERSON = { id: true, name: true, email: true, role: true } as const;

/** Serialises changes to accounts, so that two admins cannot remove each other, nor two people use one invitation. */
export function changePeople<Value>(db: Db, change: (tx: Transaction) => Promise<Value>): Promise<Value> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE "User" IN SHARE ROW EXCLUSIVE MODE`;
    return change(tx);
  });
}

export function findPerson(db: Transaction, where: { id: string } | { email: string }): Promise<Person | null> {
  return db.user.findUnique({ where, select: PERSON });
}

export function listPeople(db: Db): Promise<Person[]> {
  return db.user.findMany({ select: PERSON, orderBy: [{ name: "asc" }, { email: "asc" }] });
}

export async function hasAdmin(db: Transaction): Promise<boolean> {
  return (await db.user.count({ where: { role: "admin" } })) > 0;
}

export async function addPerson(tx: Transaction, person: Omit<Person, "id">, passwordHash: string): Promise<Person> {
  if (await findPerson(tx, { email: person.email }))
    throw InputError.at("email", "This address already has an account. Sign in with it, or give another.");
  const id = randomUUID();
  const account = { id: randomUUID(), accountId: id, providerId: "credential", password: passwordHash };
  return tx.user.create({ data: { id, ...person, accounts: { create: account } }, select: PERSON });
}

/** Also ends the user's sessions and deletes their password links, so no earlier link can set another password. */
export async function setPassword(tx: Transaction, userId: string, passwordHash: string): Promise<void> {
  await tx.account.updateMany({ where: { userId }, data: { password: passwordHash } });
  await tx.session.deleteMany({ where: { userId } });
  await tx.invitation.deleteMany({ where: { userId } });
}

/** Like `setPassword`, but also revokes API tokens, which may have been lost or stolen with the password. */
export async function resetPassword(tx: Transaction, userId: string, passwordHash: string): Promise<void> {
  await setPassword(tx, userId, passwordHash);
  await tx.apiToken.deleteMany({ where: { userId } });
}

/** A `role` of null removes the person, with their sessions and tokens. Their batches and notes stay. */
export async function setRole(tx: Transaction, id: string, role: Role | null): Promise<void> {
  const { count } = await (role
    ? tx.user.updateMany({ where: { id }, data: { role } })
    : tx.user.deleteMany({ where: { id } }));
  if (count === 0) throw InputError.at("", "This person has been removed. Reload the page.");
  if (!(await hasAdmin(tx))) throw InputError.at("", "This is the only admin. Make someone else an admin first.");
  // Otherwise a former admin could regain the role through an invitation that they had made.
  if (role !== "admin") await tx.invitation.deleteMany({ where: { madeById: id } });
}
