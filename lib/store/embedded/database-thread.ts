// The entry of the thread that runs PGlite, which blocks while it works and would otherwise hold up pages and calls.
// It takes PostgreSQL's own wire messages: PGlite's query method costs a millisecond more, and prepares no statement.
import { transfer } from "comlink";
import { workerData } from "node:worker_threads";
import { answerCalls } from "@/lib/base/thread";
import { CHECKPOINT_IF_DUE, LOOK_EVERY_MS } from "./checkpoint";
import { openPglite } from "./open-pglite";
import { SessionScheduler } from "./session-scheduler";

const lite = await openPglite(workerData as string);
// Nothing runs beside a query here, so a long ANALYZE holds up everything.
await lite.exec("SET default_statistics_target = 20; SET work_mem = '32MB'; SET TimeZone = 'UTC'");
await lite.exec("SET default_toast_compression = lz4");
const scheduler = new SessionScheduler();

/** Judges by the SQL of a Query message, or of a Parse message for an unnamed statement. */
function isRead(request: Buffer): boolean {
  const start = { Q: 5, P: 6 }[request.toString("latin1", 0, 1)];
  const sql = start ? request.toString("latin1", start, request.indexOf(0, start)) : "";
  return /^\s*(SELECT|WITH)\b/.test(sql) && !/\b(INSERT|UPDATE|DELETE)\b/.test(sql);
}

/** Every answer ends with ReadyForQuery, whose last byte is "I" outside a transaction. */
function stateAfter(answer: Uint8Array): string | undefined {
  const end = Buffer.from(answer.subarray(-6)).toString("latin1");
  return end.startsWith("Z\0\0\0\x05") ? end.at(-1) : undefined;
}

/** `execProtocolRaw` would parse every answer and keep it for good. An answer is empty if PostgreSQL has crashed. */
async function answerTo(request: Uint8Array): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  try {
    // Each piece is a view of PostgreSQL's own memory.
    await lite.execProtocolRawStream(request, { syncToFs: false, onRawData: (piece) => pieces.push(piece.slice()) });
  } catch {
    return new Uint8Array();
  }
  if (pieces.length === 1 && pieces[0]) return pieces[0];
  // A small Buffer is a view of Node's shared pool, which cannot be handed to another thread.
  const joined = Buffer.concat(pieces);
  return joined.length === joined.buffer.byteLength ? joined : new Uint8Array(joined);
}

let checkpointTimer: NodeJS.Timeout | undefined;
let isClosed = false;

async function checkpointIfDue(): Promise<void> {
  checkpointTimer = undefined;
  // A failed checkpoint is harmless, unless PostgreSQL has crashed.
  if (!isClosed && !stateAfter(await answerTo(CHECKPOINT_IF_DUE))) process.exit(1);
}

const methods = {
  /** `request` holds whole messages, up to a Sync or as one Query. */
  send: (connection: number, request: Uint8Array) =>
    scheduler.schedule(connection, scheduler.writeHolds.size > 0 && isRead(Buffer.from(request)), async () => {
      const answer = await answerTo(request);
      const state = stateAfter(answer);
      // After a failed write to its log, as on a full disk, PostgreSQL can go on only by starting again and recovering.
      if (!state) process.exit(1);
      scheduler.holder = state === "I" ? null : connection;
      checkpointTimer ??= setTimeout(() => void scheduler.schedule(null, true, checkpointIfDue), LOOK_EVERY_MS);
      return transfer(answer, [answer.buffer]);
    }),
  holdWrites: (connection: number) =>
    scheduler.schedule(connection, true, () => void scheduler.writeHolds.add(connection)),
  disconnect: (connection: number) =>
    scheduler.schedule(connection, true, async () => {
      scheduler.writeHolds.delete(connection);
      if (scheduler.holder === connection) await lite.exec("ROLLBACK");
      scheduler.holder = null;
    }),
  close: () =>
    scheduler.schedule(null, true, () => {
      isClosed = true;
      return lite.close();
    }),
};

export type DatabaseThread = typeof methods;

answerCalls(methods);
