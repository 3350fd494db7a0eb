import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";

/**
 * The hash is stored instead of the secret. A secret has 256 random bits, so it needs no salt and no slow hash. Pages
 * use this too, and over plain HTTP they have no `crypto.subtle`.
 */
export function hashSecret(secret: string): string {
  return bytesToHex(sha256(secret));
}
