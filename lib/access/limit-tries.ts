import { hashSecret } from "@/lib/base/hash-secret";
import { InputError } from "@/lib/base/input-error";
import { pluralise } from "@/lib/base/wording";
import type { Db } from "@/lib/store/database";
import { countTry, discountTry, forgetTries } from "@/lib/store/sign-ins";

const WINDOW_SECONDS = 15 * 60;
export const TRIES_FOR_AN_ACCOUNT = 10;
/** Higher than the limit for an account, since a whole office may share one IP address. */
export const TRIES_FROM_AN_ADDRESS = 50;

/** Hashed, since people type their password where the email belongs. */
const accountKey = (email: string): string => hashSecret(`account ${email}`);

export function unlockAccount(db: Db, email: string): Promise<void> {
  return forgetTries(db, accountKey(email));
}

/** Counts an attempt before making it, so that parallel attempts cannot exceed the limit. A success is not counted. */
export async function limitTries<Value>(
  db: Db,
  { email, address }: { email: string; address: string },
  attempt: () => Promise<Value>,
): Promise<Value> {
  const addressKey = hashSecret(`address ${address}`);
  for (const [key, most] of [
    [addressKey, TRIES_FROM_AN_ADDRESS],
    [accountKey(email), TRIES_FOR_AN_ACCOUNT],
  ] as const) {
    const { count, secondsLeft } = await countTry(db, key, WINDOW_SECONDS);
    if (count <= most) continue;
    // An attempt on a locked account tests no password, so it does not count against the IP address.
    if (key !== addressKey) await discountTry(db, addressKey);
    throw InputError.at(
      "",
      `There have been too many wrong tries. Try again in ${pluralise(Math.ceil(secondsLeft / 60), "minute")}.`,
    );
  }
  const value = await attempt();
  await discountTry(db, addressKey);
  await unlockAccount(db, email);
  return value;
}
