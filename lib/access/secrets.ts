import { createHash, randomBytes } from "node:crypto";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** The hash is stored instead of the secret. A secret has 256 random bits, so it needs no salt and no slow hash. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** Better Auth is imported on demand, since a dashboard for one person never needs it. */
export async function makePasswordHash(password: string): Promise<string> {
  return (await import("better-auth/crypto")).hashPassword(password);
}
