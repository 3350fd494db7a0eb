import pg from "pg";
import { isLoopbackAddress } from "@/lib/base/private-address";
import { openPool, openSession, prismaOn, type OwnSession } from "./connections";
import type { Database } from "./database";
import { migrate, type SqlSession } from "./migrations";

/** Turns TLS on by default, as psql does, unless the server is local. Unlike psql, never falls back to plain text. */
export function withDefaultTls(url: string): string {
  // pg checks the certificate in these modes, and warns at every start that it may stop doing so.
  if (/[?&]ssl(mode)?=/.test(url) || process.env.PGSSLMODE)
    return url.includes("uselibpqcompat")
      ? url
      : url.replace(/([?&]sslmode=)(prefer|require|verify-ca)\b/, "$1verify-full");
  const { host } = new pg.Client(url);
  if (
    host.startsWith("/") ||
    isLoopbackAddress(`http://${host.includes(":") && !host.startsWith("[") ? `[${host}]` : host}`)
  )
    return url;
  return `${url}${url.includes("?") ? "&" : "?"}sslmode=${url.includes("sslrootcert=") ? "verify-full" : "no-verify"}`;
}

const ADVICE: [sign: RegExp, advice: string][] = [
  [
    /does not support SSL/,
    "It offers no TLS. Turn TLS on there, or add ?sslmode=disable if you trust the network between.",
  ],
  [
    /CERT|UNABLE_TO_VERIFY/,
    "Its certificate is not trusted, or is for another name. Add sslrootcert=FILE with its authority's certificate, or use sslmode=no-verify to encrypt without checking.",
  ],
  [/ENOENT.*open/, "A certificate file that the address names does not exist."],
  [/no encryption|SSL (off|required)|insecure/i, "It requires TLS. Add ?sslmode=require."],
  [/pg_hba/, "It takes no connection from this machine for that user and database. Add a line to its pg_hba.conf."],
  [/unsupported startup parameter/i, "Its pooler takes no options= in the address. Remove that."],
  [/^3D000/, "It has no such database. Create it, or check its name."],
  [/^28|password/i, "Check the user and the password."],
];

/** The driver's own message holds the address, so only its code is passed on. */
function describeConnectionFault(error: unknown): string {
  const { code, message } = error as { code?: string; message?: string };
  const advice =
    ADVICE.find(([sign]) => sign.test(`${code} ${message}`))?.[1] ?? "Check that it is running, and check the address.";
  return `The PostgreSQL server of DATABASE_URL could not be opened${code ? ` (${code})` : ""}. ${advice}`;
}

const TIMEOUTS = { connectionTimeoutMillis: 15_000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 };
// Prisma's adapter sends and reads times without a zone. PgBouncer carries this setting from one session to the next.
const SET_UTC = "SET TimeZone = 'UTC'";
// A worker that stalls inside a transaction must not keep its locks. LOCAL, since a pooler shares sessions.
const BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '8s'";

/**
 * Sets the timeouts on the client. On the pool, the connection timeout would also end the wait for a free connection,
 * which has its own limit.
 */
class TimedClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, ...TIMEOUTS });
  }

  // Prisma has no hook for the start of a transaction.
  override query(query: unknown, ...rest: unknown[]): never {
    const isBegin = (query as { text?: string }).text === "BEGIN";
    return (super.query as (...args: unknown[]) => never)(isBegin ? BEGIN : query, ...rest);
  }
}

async function connect(address: string): Promise<OwnSession> {
  try {
    return await openSession({ connectionString: withDefaultTls(address), ...TIMEOUTS });
  } catch (error) {
    throw new Error(describeConnectionFault(error));
  }
}

async function selectValue(session: SqlSession, expression: string): Promise<unknown> {
  return ((await session.query(`SELECT ${expression} AS value`)).rows as { value: unknown }[])[0]?.value;
}

async function checkRights(session: SqlSession): Promise<void> {
  const mayMakeTables = await selectValue(session, "has_schema_privilege(current_schema(), 'CREATE')");
  // The job queue (pg-boss) needs a schema of its own.
  const mayMakeQueue = await selectValue(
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
    await checkRights(session);
    await migrate(session);
  });
  const connectionString = withDefaultTls(url);
  const pool = openPool({
    connectionString,
    Client: TimedClient,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool waits for it, though its types do not say so.
    onConnect: (client) => client.query(SET_UTC),
  });
  return {
    db: prismaOn(pool),
    // The statement is unnamed, since a pooler may send the next one to a session that has not prepared it.
    prepared: async <Row>(_name: string | null, sql: string, values: unknown[]) =>
      (await pool.query(sql, values)).rows as Row[],
    isEmbedded: false,
    lock: null,
    queueConnection: { connectionString, max: 3, ...TIMEOUTS },
    exclusively,
    async openSnapshot() {
      const session = await connect(url);
      await session.exec("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
      return session;
    },
    freeBytes: () => Promise.resolve(null),
    vacuum: () => Promise.resolve(),
    close: () => pool.end(),
  };
}
