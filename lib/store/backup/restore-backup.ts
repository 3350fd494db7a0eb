import { pipeline } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { createGunzip } from "node:zlib";
import { InputError } from "@/lib/base/input-error";
import type { Database } from "@/lib/store/database";
import { readMigrations, type Migration, type SqlSession } from "@/lib/store/migrations";
import { createdBy, describeTables, type TableShape } from "./tables";
import { BACKUP_FORMAT, type BackupHeader } from "./write-backup";

const CHUNK_BYTES = 2_000_000;

function refusal(cause: string): InputError {
  return InputError.at("", `${cause} Nothing was changed.`);
}

const NOT_A_BACKUP = "This is not a file that `equipoise backup` wrote.";
const DAMAGED = "This backup is damaged, or was cut short.";

/** Split at line feeds alone: Node's own line reader also splits at separators that JSON leaves inside strings. */
async function* linesIn(file: AsyncIterable<Uint8Array>): AsyncGenerator<string, void> {
  const decoder = new StringDecoder();
  let [rest, hasBegun] = ["", false];
  try {
    for await (const bytes of pipeline(file, createGunzip({ chunkSize: 256 * 1024 }), () => undefined)) {
      const [first = "", ...others] = decoder.write(bytes as Buffer).split("\n");
      const lines = [rest + first, ...others];
      [rest, hasBegun] = [lines.pop() ?? "", true];
      yield* lines;
    }
  } catch (error) {
    if (!String((error as NodeJS.ErrnoException).code).startsWith("Z_")) throw error;
    throw refusal(hasBegun ? DAMAGED : NOT_A_BACKUP);
  }
}

/** The migrations that the backup's rows fit. */
function migrationsOf(line: string | void, known: Migration[]): Migration[] {
  if (!line?.startsWith(`{"format":"${BACKUP_FORMAT.format}"`)) throw refusal(NOT_A_BACKUP);
  const { formatVersion, productVersion, migrations } = JSON.parse(line) as BackupHeader;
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

// The original may still be running them, and nobody expects a restore to spend money.
const PAUSE_RUNNING = `
  UPDATE "Batch" SET status = 'paused', "pauseReason" = 'It was running when the backup was made. Resume it here once it runs nowhere else.' WHERE status = 'running';
  UPDATE "Run" SET status = 'queued' WHERE status = 'running'`;

/**
 * Replaces all that is stored, in one transaction, and gives the number of rows. The tables are rebuilt as they were
 * when the backup was made and then migrated, so an old backup opens in any later version.
 */
export function restoreBackup(database: Database, file: AsyncIterable<Uint8Array>): Promise<number> {
  return database.exclusively(async (session) => {
    const known = readMigrations();
    const lines = linesIn(file);
    const earlier = migrationsOf((await lines.next()).value, known);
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
  });
}
