interface StoreError {
  name?: string;
  code?: string;
  cause?: StoreError;
  originalCode?: string;
  meta?: { driverAdapterError?: StoreError };
}

/** SQLSTATE's classes for bad data, a broken constraint, bad SQL and a limit of PostgreSQL; and Prisma's for the same. */
const REFUSAL = /^(22|23|42|54)\w{3}$|^P20(0\d|1[1-9]|2[0-35])$/;

function listCodes(error: StoreError | undefined): string[] {
  if (typeof error !== "object" || error === null) return [];
  // P2010 says only that a raw query failed.
  const own = [error.code, error.originalCode].flatMap((code) => (code && code !== "P2010" ? code : []));
  return [...own, ...listCodes(error.cause), ...listCodes(error.meta?.driverAdapterError)];
}

/** False only where the database itself refused the statement, so that sending it again could never help. */
export function isOutage(error: unknown): boolean {
  const isOurs = /^(TypeError|RangeError|PrismaClientValidationError)$/.test((error as StoreError | null)?.name ?? "");
  return !isOurs && !listCodes(error as StoreError).some((code) => REFUSAL.test(code));
}

/** For logs. A driver's own message may hold the server's address. */
export function describeOutage(error: unknown): string {
  return listCodes(error as StoreError).at(-1) ?? "no answer";
}
