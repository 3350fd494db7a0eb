import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { packageFile } from "@/lib/base/package-root";
import type { Database } from "@/lib/store/database";
import { PrismaClient } from "@/lib/store/generated/client";
import { migrate, type SqlSession } from "@/lib/store/migrations";
import { EmbeddedConnection } from "./connection";
import { lockFolder } from "./folder-lock";

/** A data folder opens only under the major version that made it. Changing this needs an automatic dump and restore. */
export const POSTGRES_MAJOR = "19";

/** Built beside its place and then moved, so that a start killed halfway leaves no half-made database. */
async function create(directory: string): Promise<void> {
  const [folder, prefix] = [path.dirname(directory), `${path.basename(directory)}-new-`];
  for (const left of fs.readdirSync(folder).filter((name) => name.startsWith(prefix))) {
    // A killed start's child may still be writing there, in which case the next start clears it.
    await fs.promises.rm(path.join(folder, left), { recursive: true, force: true }).catch(() => undefined);
  }
  const unfinished = fs.mkdtempSync(`${directory}-new-`);
  await promisify(execFile)(process.execPath, [packageFile("dist", "create-embedded.js"), unfinished]);
  fs.renameSync(unfinished, directory);
}

function checkMajor(directory: string): void {
  const record = path.join(directory, "PG_VERSION");
  if (!fs.existsSync(record))
    throw new Error(
      `${directory} is not an Equipoise database. Set EQUIPOISE_DATA to another folder. Nothing was changed.`,
    );
  const major = fs.readFileSync(record, "utf8").trim();
  if (major !== POSTGRES_MAJOR) {
    throw new Error(
      `The database in ${directory} is from PostgreSQL ${major}, and this Equipoise has ${POSTGRES_MAJOR}. Open it with the Equipoise that made it. Nothing was changed.`,
    );
  }
}

/** Table by table, so that pages are served in between. PostgreSQL skips the pages that have not changed. */
async function tidy(session: SqlSession): Promise<void> {
  const { rows } = await session.query(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname IN ('public', 'pgboss')`,
  );
  for (const { name } of rows as { name: string }[]) await session.exec(`VACUUM ANALYZE ${name}`);
}

export async function openEmbedded(folder: string, holder: string): Promise<Database> {
  const lock = await lockFolder(folder, holder);
  const directory = path.join(folder, "postgres");
  const connection = new EmbeddedConnection(directory);
  const close = (): Promise<void> => connection.close().finally(lock.release);
  try {
    if (!fs.existsSync(directory)) await create(directory);
    checkMajor(directory);
    await connection.exclusively(migrate);
  } catch (error) {
    await close();
    throw error;
  }
  const { statements } = connection;
  return {
    db: new PrismaClient({
      adapter: connection.prismaAdapter(),
      transactionOptions: { maxWait: 3_600_000, timeout: 120_000 },
    }),
    isEmbedded: true,
    lock,
    queueConnection: {
      backend: "pglite",
      db: { executeSql: (sql, values) => (values?.length ? statements.query(sql, values) : statements.exec(sql)) },
    },
    exclusively: (work) => connection.exclusively(work),
    freeze: () => connection.holdWrites(),
    async freeBytes() {
      const { bavail, bsize } = await fs.promises.statfs(directory);
      return bavail * bsize;
    },
    tidy: () => tidy(statements),
    close,
  };
}
