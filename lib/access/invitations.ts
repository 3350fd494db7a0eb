import { z } from "zod";
import { hashSecret } from "@/lib/base/hash-secret";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import type { Db } from "@/lib/store/database";
import { addInvitation, deleteInvitation, findInvitation, type Invitation } from "@/lib/store/invitations";
import { addPerson, changePeople, findPerson, hasAdmin, resetPassword, setRole } from "@/lib/store/people";
import { lineSchema, newAccountSchema } from "./account-fields";
import { unlockAccount } from "./limit-tries";
import { ROLES, type Person } from "./roles";
import { makePasswordHash, newSecret } from "./secrets";

export const LINK_DAYS = 7;
const SPENT = "This link has been used, withdrawn or has expired. Ask an admin for another.";

const invitationSchema = z.object({ label: lineSchema("Say who it is for."), role: z.enum(ROLES) });

/** Gives the link's path. */
async function createLink(db: Db, invitation: Omit<Invitation, "hash" | "expiresAt">): Promise<string> {
  const secret = newSecret();
  const expiresAt = new Date(Date.now() + LINK_DAYS * 24 * 3600 * 1000);
  await addInvitation(db, { ...invitation, hash: hashSecret(secret), expiresAt });
  return `/join/${secret}`;
}

export function invite(db: Db, admin: Person, input: unknown): Promise<string> {
  return createLink(db, { ...parseInput(invitationSchema, input), userId: null, madeById: admin.id });
}

export async function createPasswordLink(db: Db, admin: Person, userId: string): Promise<string> {
  const person = await findPerson(db, { id: userId });
  if (!person) throw InputError.at("", "This person has been removed. Reload the page.");
  return createLink(db, { label: person.name, role: person.role, userId, madeById: admin.id });
}

/** Null once there is an admin. */
export async function createFirstAdminLink(db: Db): Promise<string | null> {
  if (await hasAdmin(db)) return null;
  return createLink(db, { label: "The first admin", role: "admin", userId: null, madeById: null });
}

export function invitationBehind(db: Db, secret: string): Promise<Invitation | null> {
  return findInvitation(db, hashSecret(secret));
}

/** Creates the account, or sets its password, and consumes the invitation. On an error the invitation stays valid. */
export async function acceptInvitation(
  db: Db,
  secret: string,
  input: unknown,
): Promise<{ email: string; password: string }> {
  const invitation = await invitationBehind(db, secret);
  if (!invitation) throw InputError.at("", SPENT);
  const { hash, role, userId } = invitation;
  const known = userId === null ? null : await findPerson(db, { id: userId });
  const { password, ...account } = parseInput(newAccountSchema, { ...Object(input), ...known });
  const passwordHash = await makePasswordHash(password);
  await changePeople(db, async (tx) => {
    if (!(await findInvitation(tx, hash))) throw InputError.at("", SPENT);
    await deleteInvitation(tx, hash);
    await (userId === null
      ? addPerson(tx, { ...account, role }, passwordHash)
      : resetPassword(tx, userId, passwordHash));
  });
  await unlockAccount(db, account.email);
  return { email: account.email, password };
}

/** For the command line: creates an admin, or restores a locked-out admin's access. Returns true for a new account. */
export async function appointAdmin(db: Db, input: unknown): Promise<boolean> {
  const { password, ...account } = parseInput(newAccountSchema, input);
  const passwordHash = await makePasswordHash(password);
  await unlockAccount(db, account.email);
  return changePeople(db, async (tx) => {
    const known = await findPerson(tx, { email: account.email });
    if (known) {
      await setRole(tx, known.id, "admin");
      await resetPassword(tx, known.id, passwordHash);
    } else await addPerson(tx, { ...account, role: "admin" }, passwordHash);
    return !known;
  });
}
