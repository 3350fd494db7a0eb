import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "@/lib/base/input-error";
import { readLines } from "@/lib/base/read-lines";
import type { Database } from "@/lib/store/database";
import { readMigrations, type Migration, type SqlSession } from "@/lib/store/migrations";
import { createdBy, describeTables, type TableShape } from "./tables";
import { BACKUP_FORMAT, type BackupHeader } from "./write-backup";

const CHUNK_BYTES = 2_000_000;
const HEADER_START = `{"format":"${BACKUP_FORMAT.format}"`;

function refusal(cause: string): InputError {
  return InputError.at("", `${cause} Nothing was changed.`);
}

const NOT_A_BACKUP = "This is not a file that `equipoise backup` wrote.";
const DAMAGED = "This backup is damaged, or was cut short.";

/** Opens the backup from its start. */
type OpenBackup = () => AsyncIterable<Uint8Array>;

function unzip(open: OpenBackup): AsyncIterable<Buffer> {
  // The callback can ignore errors: `pipeline` also raises them on the stream that it returns.
  return pipeline(open(), createGunzip({ chunkSize: 256 * 1024 }), () => undefined);
}

/** Only the gzip checksum at the end reliably shows damage, so the whole file is read before any row is used. */
async function checkFile(open: OpenBackup): Promise<void> {
  let start = "";
  try {
    for await (const bytes of unzip(open)) if (start.length < HEADER_START.length) start += bytes.toString();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith("Z_")) throw error;
    throw refusal(message === "incorrect header check" && !start ? NOT_A_BACKUP : DAMAGED);
  }
  if (!start.startsWith(HEADER_START)) throw refusal(NOT_A_BACKUP);
}

/** Reports a damaged backup for invalid JSON, and for PostgreSQL's error classes 22 (data) and 23 (constraints). */
function blameFile(error: unknown): never {
  const isInFile = error instanceof SyntaxError || /^2[23]/.test(String((error as { code?: string }).code));
  throw isInFile ? refusal(DAMAGED) : error;
}

/** The migrations that had been applied when the backup was made. */
function readBackupMigrations(line: string | void, known: Migration[]): Migration[] {
  const { formatVersion, productVersion, migrations } = JSON.parse(line ?? "") as BackupHeader;
  if (!Array.isArray(migrations)) throw refusal(DAMAGED);
  if (formatVersion > BACKUP_FORMAT.formatVersion || migrations.some((name, index) => name !== known[index]?.name))
    throw refusal(`This backup is from a newer Equipoise (${productVersion}). Upgrade first.`);
  return known.slice(0, migrations.length);
}

async function insert(session: SqlSession, table: TableShape | undefined, rows: string[]): Promise<void> {
  if (rows.length === 0) return;
  if (!table) throw refusal(DAMAGED);
  const columns = table.columns.join(", ");
  await session.query(
    `INSERT INTO "${table.name}" (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::"${table.name}", $1::text::json)`,
    [`[${rows.join(",")}]`],
  );
}

async function load(session: SqlSession, tables: TableShape[], lines: AsyncIterable<string>): Promise<number> {
  let table: TableShape | undefined;
  let [rows, bytes, total, declared]: [string[], number, number, unknown] = [[], 0, 0, undefined];
  for await (const line of lines) {
    const isRow = line.startsWith("{");
    if (isRow) [bytes, total] = [bytes + line.length, total + 1, rows.push(line)];
    if (!isRow || bytes > CHUNK_BYTES) {
      await insert(session, table, rows);
      [rows, bytes] = [[], 0];
    }
    if (isRow) continue;
    const [mark, value] = JSON.parse(line) as [string, unknown];
    if (mark === "end") declared = value;
    else table = tables.find(({ name }) => name === value);
  }
  if (declared !== total) throw refusal(DAMAGED);
  for (const { name, serials } of tables) {
    for (const column of serials)
      await session.exec(
        `SELECT setval(pg_get_serial_sequence('"${name}"', '${column}'), max("${column}")) FROM "${name}"`,
      );
  }
  return total;
}

// Pauses restored batches: the original database may still be running them, and a restore must not spend money.
const PAUSE_RUNNING = `
  UPDATE "Batch" SET status = 'paused', "pauseReason" = 'It was running when the backup was made. Resume it here once it runs nowhere else.' WHERE status = 'running';
  UPDATE "Run" SET status = 'queued' WHERE status = 'running'`;

/**
 * Replaces all that is stored, in one transaction, and gives the number of rows. The tables are rebuilt as they were
 * when the backup was made and then migrated, so an old backup opens in any later version.
 */
export async function restoreBackup(database: Database, open: OpenBackup): Promise<number> {
  await checkFile(open);
  return database
    .exclusively(async (session) => {
      const known = readMigrations();
      const lines = readLines(unzip(open));
      const earlier = readBackupMigrations((await lines.next()).value, known);
      await session.exec("BEGIN");
      for (const kind of ["TABLE", "FUNCTION", "TYPE"] as const) {
        for (const name of createdBy(known, kind)) await session.exec(`DROP ${kind} IF EXISTS "${name}" CASCADE`);
      }
      for (const { sql } of earlier) await session.exec(sql);
      const total = await load(session, await describeTables(session, earlier), lines);
      for (const { sql } of known.slice(earlier.length)) await session.exec(sql);
      await session.exec(PAUSE_RUNNING);
      await session.exec("COMMIT");
      await session.exec("ANALYZE");
      return total;
    })
    .catch(blameFile);
}
