import { z } from "zod";
import { hashSecret } from "@/lib/base/hash-secret";
import { parseInput } from "@/lib/base/parse-input";
import { addToken, findTokenOwner } from "@/lib/store/api-tokens";
import type { Db } from "@/lib/store/database";
import { lineSchema } from "./account-fields";
import type { Person } from "./roles";
import { newSecret } from "./secrets";

const newTokenSchema = z.object({ name: lineSchema("Say what the token is for.") });

/** Returns the token. Only its hash is stored, so the token cannot be shown again. */
export async function createToken(db: Db, owner: Person, input: unknown): Promise<string> {
  const { name } = parseInput(newTokenSchema, input);
  const token = `eqp_${newSecret()}`;
  await addToken(db, { hash: hashSecret(token), userId: owner.id, name, ending: token.slice(-4) });
  return token;
}

export async function findTokenPerson(db: Db, authorization: string): Promise<Person | null> {
  const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  return token ? findTokenOwner(db, hashSecret(token)) : null;
}
