import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { packageFile } from "@/lib/base/package-root";
import { openPool, openSession, preparedOn, prismaOn } from "@/lib/store/connections";
import type { Database } from "@/lib/store/database";
import { migrate, type SqlSession } from "@/lib/store/migrations";
import { syncFolder, syncTree } from "@/lib/store/sync-to-disk";
import { EmbeddedServer } from "./embedded-server";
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
  // The child ends before optimised code would pay for its compiling.
  await promisify(execFile)(process.execPath, [
    "--liftoff-only",
    packageFile("dist", "create-embedded.js"),
    unfinished,
  ]);
  syncTree(unfinished);
  fs.renameSync(unfinished, directory);
  syncFolder(folder);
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
async function vacuum(session: SqlSession): Promise<void> {
  const { rows } = await session.query(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname IN ('public', 'pgboss')`,
  );
  for (const { name } of rows as { name: string }[]) await session.exec(`VACUUM ANALYZE ${name}`);
}

export async function openEmbedded(folder: string, holder: string): Promise<Database> {
  const lock = await lockFolder(folder, holder);
  const directory = path.join(folder, "postgres");
  const server = new EmbeddedServer(directory);
  // Spelt out, or the driver would take them from the environment.
  const plain = { host: "embedded", user: "postgres", ssl: false };
  const config = { ...plain, stream: () => server.socket() };
  const exclusively: Database["exclusively"] = async (work) => {
    const session = await openSession(config);
    return work(session).finally(session.release);
  };
  try {
    if (!fs.existsSync(directory)) await create(directory);
    checkMajor(directory);
    await exclusively(migrate);
  } catch (error) {
    await server.close().finally(lock.release);
    throw error;
  }

  // They are never let go, since the statements that they prepared would stay behind in the one session.
  const pool = openPool({ ...config, max: 30, idleTimeoutMillis: 0 });
  return {
    db: prismaOn(pool),
    prepared: preparedOn(pool),
    isEmbedded: true,
    lock,
    queueConnection: { backend: "pglite", db: { executeSql: (sql, values) => pool.query(sql, values) } },
    exclusively,
    async openSnapshot() {
      const socket = server.socket();
      const session = await openSession({ ...plain, stream: () => socket });
      await socket.holdWrites();
      return session;
    },
    async freeBytes() {
      const { bavail, bsize } = await fs.promises.statfs(directory);
      return bavail * bsize;
    },
    vacuum: () => exclusively(vacuum),
    close: () => server.close().finally(lock.release),
  };
}
