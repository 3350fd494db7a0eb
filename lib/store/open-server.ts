import { openPool, openSession, preparedOn, prismaOn, type OwnSession } from "./connections";
import type { Database } from "./database";
import { migrate, type SqlSession } from "./migrations";

const TIMEOUTS = { connectionTimeoutMillis: 15_000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 };
// The adapter sends times without a zone. And a worker that stalls inside a transaction must not keep its locks.
const SESSION_OPTIONS = "-c TimeZone=UTC -c idle_in_transaction_session_timeout=8s";

async function connect(url: string): Promise<OwnSession> {
  try {
    return await openSession({ connectionString: url, ...TIMEOUTS });
  } catch (error) {
    // The driver's own message holds the address, so only its code is passed on.
    const code = (error as { code?: string }).code ?? "no answer";
    throw new Error(
      `The PostgreSQL server of DATABASE_URL could not be opened (${code}). Check that it is running, and check the address, database, user and password.`,
    );
  }
}

export async function openServer(url: string): Promise<Database> {
  async function exclusively<Value>(work: (session: SqlSession) => Promise<Value>): Promise<Value> {
    const session = await connect(url);
    return work(session).finally(session.release);
  }

  await exclusively(migrate);
  const pool = openPool({ connectionString: url, options: SESSION_OPTIONS, ...TIMEOUTS });
  return {
    db: prismaOn(pool),
    prepared: preparedOn(pool),
    isEmbedded: false,
    lock: null,
    queueConnection: { connectionString: url, max: 2, ...TIMEOUTS },
    exclusively,
    async freeze() {
      const session = await connect(url);
      await session.exec("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
      return session;
    },
    freeBytes: () => Promise.resolve(null),
    tidy: () => Promise.resolve(),
    close: () => pool.end(),
  };
}
