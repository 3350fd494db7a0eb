import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

interface Claim {
  holder: string;
  pid: number;
  /** A socket that answers for as long as its process lives. A bare name stands in the lock folder. */
  socket: string;
  /** Set where the holder takes commands on that socket. Only who can read the claim can give it any. */
  password?: string;
}

export interface FolderLock {
  /** Hands each later connection to `accept`, and tells other processes that this one takes commands. */
  takeCommands(password: string, accept: (connection: net.Socket) => void): void;
  release(): void;
}

export interface CommandTaker {
  holder: string;
  socketPath: string;
  password: string;
}

const LONGEST_SOCKET_PATH = 100;
const TRIES = 6;

function socketAddress(folder: string, id: string): string {
  if (process.platform === "win32") return `\\\\.\\pipe\\equipoise-${id}`;
  // In the folder where it fits, since containers that share the folder may share nothing else.
  const fits = Buffer.byteLength(path.join(folder, `${id}.sock`)) <= LONGEST_SOCKET_PATH;
  return fits ? `${id}.sock` : path.join(os.tmpdir(), `equipoise-${id}.sock`);
}

function processExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** The kernel accepts a connection even while the owner is busy, and refuses one as soon as the owner dies. */
async function isAlive(folder: string, { socket, pid }: Claim): Promise<boolean> {
  const connection = net.connect(path.resolve(folder, socket));
  try {
    await once(connection, "connect");
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A cleaner of the temporary folder may have removed a live owner's socket.
    if (code === "ENOENT") return path.isAbsolute(socket) && process.platform !== "win32" && processExists(pid);
    return code !== "ECONNREFUSED" && code !== "ENOTSOCK";
  } finally {
    connection.destroy();
  }
}

function readClaim(file: string): Claim | null {
  try {
    return JSON.parse(fs.readFileSync(file, "utf8")) as Claim;
  } catch (error) {
    // Withdrawn since the listing, or emptied by a power cut.
    if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw error;
  }
}

/** The first live claim that is wanted. Dead ones are cleared on the way. */
async function findClaim(folder: string, isWanted: (claim: Claim) => boolean): Promise<Claim | null> {
  const files = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => path.join(folder, name));
  for (const file of files) {
    const claim = readClaim(file);
    if (!claim || !isWanted(claim)) continue;
    if (await isAlive(folder, claim)) return claim;
    fs.rmSync(file, { force: true });
    if (!path.isAbsolute(claim.socket)) fs.rmSync(path.join(folder, path.basename(claim.socket)), { force: true });
  }
  return null;
}

/** The live holder of a data folder, if it takes commands. */
export async function findCommandTaker(dataFolder: string): Promise<CommandTaker | null> {
  const folder = path.join(dataFolder, "lock");
  // A process that is only trying for the folder has a live claim too, with no password.
  const claim = fs.existsSync(folder) ? await findClaim(folder, ({ password }) => password !== undefined) : null;
  return claim?.password
    ? { holder: claim.holder, socketPath: path.resolve(folder, claim.socket), password: claim.password }
    : null;
}

/**
 * Two processes on one PGlite folder corrupt it silently. Each contender first publishes a claim and then looks for
 * others, so of two that race at least one sees the other and withdraws.
 */
export async function lockFolder(dataFolder: string, holder: string): Promise<FolderLock> {
  const folder = path.join(dataFolder, "lock");
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const id = randomBytes(6).toString("hex");
  const file = path.join(folder, `${id}.json`);
  const claim: Claim = { holder, pid: process.pid, socket: socketAddress(folder, id) };
  let accept = (connection: net.Socket): void => void connection.destroy();
  const server = net.createServer((connection) => accept(connection)).unref();
  function publish(): void {
    fs.writeFileSync(`${file}.new`, JSON.stringify(claim), { mode: 0o600 });
    fs.renameSync(`${file}.new`, file);
  }
  await once(server.listen(path.resolve(folder, claim.socket)), "listening");

  for (let tried = 1; ; tried++) {
    publish();
    const rival = await findClaim(folder, ({ socket }) => socket !== claim.socket);
    if (!rival) break;
    fs.rmSync(file);
    if (tried === TRIES) {
      server.close();
      throw new Error(
        `The data folder ${dataFolder} is in use by ${rival.holder} (process ${rival.pid}). Use that or stop it, or set EQUIPOISE_DATA to another folder.`,
      );
    }
    await sleep(20 + Math.random() * 150);
  }
  return {
    takeCommands(password, taker) {
      [claim.password, accept] = [password, taker];
      publish();
    },
    release() {
      fs.rmSync(file, { force: true });
      server.close();
    },
  };
}
