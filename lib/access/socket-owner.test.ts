import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import os from "node:os";
import { describe, expect, it } from "vitest";
import { canFindPeerUid, findPeerUid } from "./socket-owner";

const hasIpv6 = Object.values(os.networkInterfaces()).some((all) => all.some(({ address }) => address === "::1"));
/** Only root can start a client as another account. */
const uid = process.geteuid?.() === 0 ? 65534 : process.geteuid?.();

describe.skipIf(process.platform !== "linux")("the owner of a connection", () => {
  it.each([
    ["127.0.0.1", "127.0.0.1"],
    ...(hasIpv6
      ? [
          ["::1", "::1"],
          ["127.0.0.1", "::ffff:127.0.0.1"],
        ]
      : []),
  ])("to %s by %s is known while it is open, and is not taken for root afterwards", async (address, host) => {
    const server = net.createServer({ allowHalfOpen: true }).listen(0, address);
    await once(server, "listening");
    const script = `net.connect(${server.address().port}, "${host}")`;
    const client = spawn(process.execPath, ["-e", script], { uid, cwd: "/" });
    const [socket] = await once(server, "connection");
    expect(await findPeerUid(socket)).toBe(uid);
    client.kill();
    await once(client, "close");
    expect(await findPeerUid(socket)).toBeNull();
    expect(await canFindPeerUid(address)).toBe(true);
    socket.destroy();
    server.close();
  });
});
