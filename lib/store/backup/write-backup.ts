import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import type { Database } from "@/lib/store/database";
import { readMigrations, type SqlSession } from "@/lib/store/migrations";
import { describeTables, type TableShape } from "./tables";

export const BACKUP_FORMAT = { format: "equipoise-backup", formatVersion: 1 } as const;

export interface BackupHeader {
  format: string;
  formatVersion: number;
  productVersion: string;
  /** The names of the applied migrations, which define the schema of the rows. */
  migrations: string[];
}

const MOST_ROWS = 2000;
const CHUNK_BYTES = 2_000_000;

/** Pages by key, not by offset, and sizes each page to fill about one chunk: rows range from 100 bytes to 50 MB. */
async function* readRows(session: SqlSession, { name, columns, keys }: TableShape): AsyncGenerator<string[]> {
  const key = keys.join(", ");
  const after = `WHERE (${key}) > (${keys.map((one) => `(json_populate_record(NULL::"${name}", $1::text::json)).${one}`).join(", ")})`;
  for (let last: string | undefined, count = 1; ;) {
    const { rows } = await session.query(
      `SELECT row_to_json(chunk)::text AS line, (SELECT row_to_json(place)::text FROM (SELECT ${key}) place) AS place
       FROM (SELECT ${columns.join(", ")} FROM "${name}" ${last ? after : ""} ORDER BY ${key} LIMIT ${count}) chunk`,
      last ? [last] : [],
    );
    const found = rows as { line: string; place: string }[];
    yield found.map(({ line }) => line);
    if (found.length < count) return;
    last = found.at(-1)?.place;
    const bytes = found.reduce((total, { line }) => total + line.length, 0);
    count = Math.max(1, Math.min(MOST_ROWS, count * 4, Math.floor((count * CHUNK_BYTES) / bytes)));
  }
}

/** JSON Lines: a header, each table's name in a list followed by its rows, and last the number of rows in all. */
async function* writeLines(database: Database, productVersion: string): AsyncGenerator<string> {
  const migrations = readMigrations();
  const session = await database.openSnapshot();
  try {
    const header: BackupHeader = { ...BACKUP_FORMAT, productVersion, migrations: migrations.map(({ name }) => name) };
    yield `${JSON.stringify(header)}\n`;
    let total = 0;
    for (const table of await describeTables(session, migrations)) {
      yield `${JSON.stringify(["table", table.name])}\n`;
      for await (const lines of readRows(session, table)) {
        total += lines.length;
        if (lines.length > 0) yield `${lines.join("\n")}\n`;
      }
    }
    yield `${JSON.stringify(["end", total])}\n`;
  } finally {
    await session.release();
  }
}

/** Streams a consistent snapshot of all stored data, compressed with gzip. */
export function streamBackup(database: Database, productVersion: string): AsyncIterable<Uint8Array> {
  // The callback can ignore errors: `pipeline` also raises them on the stream that it returns.
  return pipeline(writeLines(database, productVersion), createGzip({ level: 3 }), () => undefined);
}
