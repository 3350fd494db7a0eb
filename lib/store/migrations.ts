import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { packageFile } from "@/lib/base/package-root";

/** One connection, which can run several statements at once. */
export interface SqlSession {
  exec(sql: string): Promise<{ rows: unknown[] }>;
  query(sql: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

export interface Migration {
  name: string;
  sql: string;
}

const ADVISORY_LOCK = 72_707_369; // The key that Prisma Migrate takes.

const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

export function readMigrations(): Migration[] {
  const names = fs.readdirSync(packageFile("prisma", "migrations")).filter((name) => /^\d/.test(name));
  return names.sort().map((name) => ({
    name,
    // A Windows checkout may have changed the line ends, and with them the checksum.
    sql: fs.readFileSync(packageFile("prisma", "migrations", name, "migration.sql"), "utf8").replaceAll("\r\n", "\n"),
  }));
}

function computeChecksum({ sql }: Migration): string {
  return createHash("sha256").update(sql).digest("hex");
}

async function pendingMigrations(session: SqlSession, migrations: Migration[]): Promise<Migration[]> {
  const { rows } = await session.query(
    `SELECT migration_name, checksum FROM "_prisma_migrations" WHERE finished_at IS NOT NULL`,
  );
  const applied = new Map(
    (rows as { migration_name: string; checksum: string }[]).map((row) => [row.migration_name, row.checksum]),
  );
  for (const [name, checksum] of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) {
      throw new Error(
        `This database was written by a newer Equipoise, or by another program (it has the migration ${name}). Upgrade Equipoise, or use another database. Nothing was changed.`,
      );
    }
    if (computeChecksum(known) !== checksum) {
      throw new Error(
        `The migration ${name} differs from the one that this database was built with. Reinstall Equipoise. Nothing was changed.`,
      );
    }
  }
  return migrations.filter(({ name }) => !applied.has(name));
}

/** Applies the first missing migration, and says whether there was one. */
async function applyNext(session: SqlSession, migrations: Migration[]): Promise<boolean> {
  await session.exec("BEGIN");
  try {
    // A transaction-level lock, since a pooler may give each transaction a different session.
    await session.exec(`SELECT pg_advisory_xact_lock(${ADVISORY_LOCK}); ${CREATE_LEDGER}`);
    const [next] = await pendingMigrations(session, migrations);
    if (next) {
      await session.exec(next.sql);
      await session.query(
        `INSERT INTO "_prisma_migrations" (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), computeChecksum(next), next.name],
      );
    }
    await session.exec("COMMIT");
    return next !== undefined;
  } catch (error) {
    await session.exec("ROLLBACK");
    throw error;
  }
}

/** Applies pending migrations and records them as Prisma Migrate does, without that tool's downloaded engine. */
export async function migrate(session: SqlSession, migrations: Migration[] = readMigrations()): Promise<void> {
  while (await applyNext(session, migrations));
}
