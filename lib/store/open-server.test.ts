import { once } from "node:events";
import net from "node:net";
import tls from "node:tls";
import { describe, expect, it, onTestFinished } from "vitest";
import { makeCertificate } from "@/testing/certificate";
import { newServerDatabase, queryAt, TEST_SERVER } from "@/testing/test-postgres";
import { openServer, withDefaultTls } from "./open-server";

it.each([
  ["postgresql://u@db.example/d", "?sslmode=no-verify"],
  ["postgresql://u@10.0.0.5/d?application_name=a", "&sslmode=no-verify"],
  ["postgresql://u@db.example/d?sslmode=disable", ""],
  ["postgresql://u@localhost/d", ""],
  ["postgresql://u@[::1]/d", ""],
  ["postgresql://u@/d?host=/var/run/postgresql", ""],
])("encrypts %s by default only if it is on another machine", (url, added) => {
  expect(withDefaultTls(url)).toBe(url + added);
});

it.each([
  ["S", /certificate is not trusted.*sslrootcert=FILE/],
  ["N", /offers no TLS.*sslmode=disable/],
])("names the cause when a server answers %s to TLS, and does not blame the password", async (answer, cause) => {
  const server = net.createServer((socket) =>
    socket.once("data", () => {
      socket.write(answer);
      if (answer === "S")
        new tls.TLSSocket(socket, { isServer: true, ...makeCertificate() }).on("error", () => undefined);
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const opening = openServer(`postgresql://u:p@127.0.0.1:${server.address().port}/d?sslmode=require`);
  await expect(opening).rejects.toThrow(cause);
  await expect(opening).rejects.not.toThrow("password");
});

describe.skipIf(!TEST_SERVER)("on a server", () => {
  it("keeps UTC and a limit on idle transactions beside the user's own options, and names a missing right", async () => {
    const { url, drop } = await newServerDatabase();
    const user = `reader_${new URL(url).pathname.slice(-12)}`;
    await queryAt(url, `CREATE ROLE ${user} LOGIN PASSWORD 'p'`);
    onTestFinished(() => drop().then(async () => void (await queryAt(TEST_SERVER, `DROP ROLE ${user}`))));
    await expect(openServer(Object.assign(new URL(url), { username: user, password: "p" }).href)).rejects.toThrow(
      "lacks the CREATE right",
    );

    const { db, close } = await openServer(
      `${url}?options=${encodeURIComponent("-c TimeZone=Asia/Tokyo -c work_mem=5MB")}`,
    );
    const settings = await db
      .$transaction(
        (tx) => tx.$queryRaw`
      SELECT current_setting('TimeZone') AS zone, current_setting('work_mem') AS memory,
        current_setting('idle_in_transaction_session_timeout') AS idle`,
      )
      .finally(close);
    expect(settings).toEqual([{ zone: "UTC", memory: "5MB", idle: "8s" }]);
  });
});
