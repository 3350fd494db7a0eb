// The entry of the thread that runs PGlite, which blocks while it works and would otherwise hold up pages and calls.
import { workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import type { SqlQuery } from "@prisma/driver-adapter-utils";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { answerCalls } from "@/lib/base/thread";
import { Turns, type Lease } from "./turns";

const lite = await PGlite.create(workerData as string);
// Nothing runs beside a query here, so a long ANALYZE holds up everything.
await lite.exec("SET default_statistics_target = 20; SET work_mem = '32MB'");
const adapter = await new PrismaPGlite(lite).connect();
const turns = new Turns();

function isRead(sql: string): boolean {
  return /^\s*(SELECT|WITH)\b/.test(sql) && !/\b(INSERT|UPDATE|DELETE)\b/.test(sql);
}

/** After a failed write to its log, as on a full disk, PostgreSQL can go on only by starting again and recovering. */
function isFatal(error: unknown): boolean {
  const { severity, name, cause } = error as { severity?: string; name?: string; cause?: { severity?: string } };
  return (
    ["FATAL", "PANIC"].includes(severity ?? cause?.severity ?? "") ||
    ["RuntimeError", "ExitStatus", "ErrnoError"].includes(name ?? "")
  );
}

function inTurn<Value>(lease: Lease, sql: string, work: () => Promise<Value>): Promise<Value> {
  return turns.take(lease, lease === null && isRead(sql), () =>
    work().catch((error: unknown) => {
      if (isFatal(error)) process.exit(1);
      throw error;
    }),
  );
}

const methods = {
  queryRaw: (lease: Lease, query: SqlQuery) => inTurn(lease, query.sql, () => adapter.queryRaw(query)),
  executeRaw: (lease: Lease, query: SqlQuery) => inTurn(lease, query.sql, () => adapter.executeRaw(query)),
  query: (lease: Lease, sql: string, values?: unknown[]) =>
    inTurn(lease, sql, async () => ({ rows: (await lite.query(sql, values)).rows })),
  exec: (lease: Lease, sql: string) =>
    inTurn(lease, sql, async () => {
      try {
        return { rows: (await lite.exec(sql)).flatMap(({ rows }) => rows) };
      } catch (error) {
        // A script with its own BEGIN would leave its failed transaction to whoever comes next.
        if (lease === null && lite.isInTransaction()) await lite.exec("ROLLBACK");
        throw error;
      }
    }),
  /** Rolls back whatever the lease has left open. */
  endLease: (lease: number) =>
    inTurn(lease, "", async () => {
      turns.endLease();
      if (lite.isInTransaction()) await lite.exec("ROLLBACK");
    }),
  holdWrites: (change: 1 | -1) => turns.take(null, true, () => void (turns.writeHolds += change)),
  close: () => turns.take(null, true, () => lite.close()),
};

export type DatabaseThread = typeof methods;

answerCalls(methods);
