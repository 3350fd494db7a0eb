import { randomBytes } from "node:crypto";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** Better Auth is imported on demand, since a dashboard for one person never needs it. */
export async function makePasswordHash(password: string): Promise<string> {
  return (await import("better-auth/crypto")).hashPassword(password);
}
