import pg from "pg";
import { openPool, openSession, preparedOn, prismaOn, type OwnSession } from "./connections";
import type { Database } from "./database";
import { migrate, type SqlSession } from "./migrations";
import { describeConnectionFault, withDefaultTls } from "./server-address";

const TIMEOUTS = { connectionTimeoutMillis: 15_000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 };
// The adapter sends times without a zone. And a worker that stalls inside a transaction must not keep its locks.
// As statements, since PgBouncer refuses them as options of the connection, and the user's own options would replace them.
const SESSION_SETTINGS = "SET TimeZone = 'UTC'; SET idle_in_transaction_session_timeout = '8s'";

/** Given to the pool, the time limit would also end a wait for a free connection, which has its own. */
class TimedClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, ...TIMEOUTS });
  }
}

async function connect(address: string): Promise<OwnSession> {
  try {
    return await openSession({ connectionString: withDefaultTls(address), ...TIMEOUTS });
  } catch (error) {
    throw new Error(describeConnectionFault(error));
  }
}

async function valueOf(session: SqlSession, expression: string): Promise<unknown> {
  return ((await session.query(`SELECT ${expression} AS value`)).rows as { value: unknown }[])[0]?.value;
}

/** Locks and settings last as long as a session, so a pooler that shares one between clients would lose work. */
async function checkSessions(one: SqlSession, other: SqlSession): Promise<void> {
  const backends = [];
  for (const session of [one, other, one]) backends.push(await valueOf(session, "pg_backend_pid()"));
  if (backends[0] === backends[1] || backends[0] !== backends[2])
    throw new Error(
      "DATABASE_URL leads to a pooler in transaction mode. Use session mode, or the server's direct address.",
    );
}

async function checkRights(session: SqlSession): Promise<void> {
  const mayMakeTables = await valueOf(session, "has_schema_privilege(current_schema(), 'CREATE')");
  // The queue has a schema of its own.
  const mayMakeQueue = await valueOf(
    session,
    "has_database_privilege(current_database(), 'CREATE') OR to_regnamespace('pgboss') IS NOT NULL",
  );
  if (!mayMakeTables || !mayMakeQueue)
    throw new Error(
      "The user in DATABASE_URL lacks the CREATE right. Make it the database's owner, or run GRANT CREATE ON DATABASE … and GRANT CREATE ON SCHEMA public for it.",
    );
}

export async function openServer(url: string): Promise<Database> {
  async function exclusively<Value>(work: (session: SqlSession) => Promise<Value>): Promise<Value> {
    const session = await connect(url);
    return work(session).finally(session.release);
  }

  await exclusively(async (session) => {
    await exclusively((other) => checkSessions(session, other));
    await checkRights(session);
    await migrate(session);
  });
  const connectionString = withDefaultTls(url);
  const pool = openPool({
    connectionString,
    Client: TimedClient,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool waits for it, though its types do not say so.
    onConnect: (client) => client.query(SESSION_SETTINGS),
  });
  return {
    db: prismaOn(pool),
    prepared: preparedOn(pool),
    isEmbedded: false,
    lock: null,
    queueConnection: { connectionString, max: 2, ...TIMEOUTS },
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
