import { randomBytes } from "node:crypto";
import { once } from "node:events";
import net, { type AddressInfo } from "node:net";
import pg from "pg";

/** A PostgreSQL server on which tests may create databases. Without one, the tests that need it are skipped. */
export const TEST_SERVER = process.env.EQUIPOISE_TEST_DATABASE_URL || undefined;

export async function queryAt<Row>(url: string, sql: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows as Row[];
}

export async function newServerDatabase(): Promise<{ url: string; drop(): Promise<unknown> }> {
  if (!TEST_SERVER) throw new Error("Set EQUIPOISE_TEST_DATABASE_URL.");
  const name = `equipoise_test_${randomBytes(6).toString("hex")}`;
  await queryAt(TEST_SERVER, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(TEST_SERVER), { pathname: name }).href;
  return { url, drop: () => queryAt(TEST_SERVER, `DROP DATABASE ${name} WITH (FORCE)`) };
}

/** Makes every heartbeat overdue, which saves a test the wait. */
export async function ageHeartbeats(url: string): Promise<void> {
  await queryAt(url, "UPDATE pgboss.job SET heartbeat_on = heartbeat_on - interval '1 minute'");
  await queryAt(url, "UPDATE pgboss.queue SET monitor_claim_on = monitor_claim_on - interval '1 minute'");
}

/** Stands between the product and its database, so that a test can take the connection away. */
export async function cuttableLineTo(
  url: string,
): Promise<{ url: string; setCut(isCut: boolean): void; close(): void }> {
  const { hostname, port } = new URL(url);
  const open = new Set<net.Socket>();
  let isDown = false;
  const server = net.createServer((near) => {
    if (isDown) return void near.destroy();
    const far = net.connect(Number(port || 5432), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      open.add(from);
      from
        .setNoDelay()
        .on("error", () => undefined)
        .on("close", () => open.delete(from) && to.destroy())
        .pipe(to);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function setCut(isCut: boolean): void {
    isDown = isCut;
    if (isCut) for (const socket of open) socket.destroy();
  }
  return {
    url: Object.assign(new URL(url), { host: `127.0.0.1:${(server.address() as AddressInfo).port}` }).href,
    setCut,
    close() {
      setCut(true);
      server.close();
    },
  };
}
