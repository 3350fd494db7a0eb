// Linux lists every TCP socket with its owner: see /proc/net/tcp in proc(5).
import { once } from "node:events";
import fs from "node:fs/promises";
import net, { type AddressInfo, type Socket } from "node:net";
import os from "node:os";

const TABLES = ["/proc/net/tcp", "/proc/net/tcp6"];
/** Reading a socket table is not atomic, so a line can be missed while other sockets open and close. */
const TRIES = 3;
const IPV6_LOOPBACK = [...new Array<number>(15).fill(0), 1];
const IPV4_IN_IPV6 = [...new Array<number>(10).fill(0), 255, 255];

/** Formats an endpoint as the tables do: 32-bit words in the machine's byte order, then the port, all in hex. */
function formatEnd(address: number[], port: number): string {
  const bytes = Buffer.from(address);
  if (os.endianness() === "LE") bytes.swap32();
  return `${bytes.toString("hex")}:${port.toString(16).padStart(4, "0")}`.toUpperCase();
}

/** A loopback endpoint in each table's format. A client may reach an IPv4 address from an IPv6 socket. */
function spellings(address: string | undefined, port: number = 0): string[] {
  if (address === "::1") return [formatEnd(IPV6_LOOPBACK, port)];
  const bytes = /\d+(\.\d+){3}$/
    .exec(address ?? "")?.[0]
    .split(".")
    .map(Number);
  return bytes ? [formatEnd(bytes, port), formatEnd([...IPV4_IN_IPV6, ...bytes], port)] : [];
}

/** The user id of the other end of a loopback connection, or null where the system does not tell. */
export async function findPeerUid(socket: Socket): Promise<number | null> {
  const [peer, own] = [
    spellings(socket.remoteAddress, socket.remotePort),
    spellings(socket.localAddress, socket.localPort),
  ];
  for (let tried = 0; tried < TRIES; tried++) {
    for (const table of TABLES) {
      const lines = (await fs.readFile(table, "latin1").catch(() => "")).split("\n");
      const line = lines.find((text) => peer.some((end, form) => text.includes(`: ${end} ${own[form]} `)));
      if (!line) continue;
      const [uid, , inode] = line.trim().split(/\s+/).slice(7);
      // A socket that its process has closed has no inode, and is listed as root's whoever made it.
      return inode === "0" ? null : Number(uid);
    }
  }
  return null;
}

/** Tests with a real connection, since some systems have the socket tables but leave them empty. */
export async function canFindPeerUid(address: string): Promise<boolean> {
  const server = net.createServer();
  await once(server.listen(0, address), "listening");
  const client = net.connect((server.address() as AddressInfo).port, address);
  const [socket] = (await once(server, "connection")) as [Socket];
  const uid = await findPeerUid(socket);
  client.destroy();
  server.close();
  return uid === process.geteuid?.();
}
