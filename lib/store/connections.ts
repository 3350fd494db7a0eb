import { randomUUID } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { getOrCreate } from "@/lib/base/collections";
import type { Db } from "./database";
import { PrismaClient } from "./generated/client";
import type { SqlSession } from "./migrations";

export type OwnSession = SqlSession & { release(): Promise<void> };

/**
 * Runs a statement without Prisma, for very frequent queries and large values. The embedded database plans one that has
 * a name once per connection.
 */
export type Prepared = <Row>(name: string | null, sql: string, values: unknown[]) => Promise<Row[]>;

// Connection errors are ignored here: the query that uses the lost connection reports the error.
const ignore = (): void => undefined;

export async function openSession(config: pg.ClientConfig): Promise<OwnSession> {
  const client = new pg.Client(config).on("error", ignore);
  await client.connect();
  return {
    exec: (sql) => client.query(sql),
    query: (sql, values) => client.query(sql, values),
    release: () => client.end(),
  };
}

export function openPool(config: pg.PoolConfig): pg.Pool {
  return new pg.Pool(config).on("error", ignore).on("connect", (client) => client.on("error", ignore));
}

export function prismaOn(pool: pg.Pool): Db {
  return new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: 3_600_000, timeout: 120_000 },
  });
}

export function preparedOn(pool: pg.Pool): Prepared {
  // The embedded database's connections share one session, so each connection needs its own statement names.
  const suffixes = new WeakMap<pg.PoolClient, string>();
  return async <Row>(name: string | null, text: string, values: unknown[]) => {
    if (name === null) return (await pool.query(text, values)).rows as Row[];
    const client = await pool.connect();
    const query = { name: `${name} ${getOrCreate(suffixes, client, () => randomUUID())}`, text, values };
    return (await client.query(query).finally(() => client.release())).rows as Row[];
  };
}
