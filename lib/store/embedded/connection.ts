import type { SqlDriverAdapterFactory, SqlQueryable, Transaction } from "@prisma/driver-adapter-utils";
import { Thread } from "@/lib/base/thread";
import type { SqlSession } from "@/lib/store/migrations";
import type { DatabaseThread } from "./database-thread";
import type { Lease } from "./turns";

const ADAPTER = { provider: "postgres", adapterName: "equipoise-embedded" } as const;
const RESTART_PAUSE_MS = 2000;
/** V8 otherwise lets this thread's short-lived garbage take 48 MB. */
const LIMITS = { maxYoungGenerationSizeMb: 8 };

type Line = () => Thread<DatabaseThread>;

function queryable(line: Line, lease: Lease): SqlQueryable {
  return {
    ...ADAPTER,
    queryRaw: (query) => line().call("queryRaw", lease, query),
    executeRaw: (query) => line().call("executeRaw", lease, query),
  };
}

function sessionOn(line: Line, lease: Lease): SqlSession {
  return {
    exec: (sql) => line().call("exec", lease, sql),
    query: (sql, values) => line().call("query", lease, sql, values),
  };
}

/** PGlite on a thread of its own, which is started again if it dies. A lease dies with its thread. */
export class EmbeddedConnection {
  private thread: Thread<DatabaseThread> | undefined;
  private startedAt = 0;
  private isClosed = false;
  private nextLease = 1;
  private readonly line: Line = () => {
    if (!this.thread || (!this.thread.isAlive && !this.isClosed && Date.now() - this.startedAt > RESTART_PAUSE_MS)) {
      this.startedAt = Date.now();
      this.thread = new Thread("database-thread.js", { workerData: this.directory, resourceLimits: LIMITS });
    }
    return this.thread;
  };

  /** Each statement stands alone. */
  readonly statements = sessionOn(this.line, null);

  constructor(private readonly directory: string) {}

  /** Nothing else is served meanwhile. */
  async exclusively<Value>(work: (session: SqlSession) => Promise<Value>): Promise<Value> {
    const [thread, lease] = [this.line(), this.nextLease++];
    try {
      return await work(sessionOn(() => thread, lease));
    } finally {
      if (thread.isAlive) await thread.call("endLease", lease);
    }
  }

  /** Makes every write wait, and lets pages read. Resolves to a session that fails if the hold is lost. */
  async holdWrites(): Promise<SqlSession & { release(): Promise<void> }> {
    const thread = this.line();
    await thread.call("holdWrites", 1);
    return { ...sessionOn(() => thread, null), release: () => thread.call("holdWrites", -1) };
  }

  prismaAdapter(): SqlDriverAdapterFactory {
    const adapter = {
      ...queryable(this.line, null),
      executeScript: async (sql: string) => void (await this.statements.exec(sql)),
      getConnectionInfo: () => ({ supportsRelationJoins: true }),
      startTransaction: () => this.begin(),
      dispose: () => Promise.resolve(),
    };
    return { ...ADAPTER, connect: () => Promise.resolve(adapter) };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    if (this.thread?.isAlive) await this.thread.call("close");
    await this.thread?.stop();
  }

  private async begin(): Promise<Transaction> {
    const [thread, lease] = [this.line(), this.nextLease++];
    const end = (): Promise<void> => thread.call("endLease", lease);
    await thread.call("exec", lease, "BEGIN");
    return {
      ...queryable(() => thread, lease),
      options: { usePhantomQuery: true },
      commit: async () => void (await thread.call("exec", lease, "COMMIT").finally(end)),
      rollback: end,
    };
  }
}
