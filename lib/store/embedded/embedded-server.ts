import { Duplex } from "node:stream";
import { Thread } from "@/lib/base/thread";
import type { DatabaseThread } from "./database-thread";

const RESTART_PAUSE_MS = 2000;
/** V8 otherwise lets this thread's short-lived garbage take 48 MB. */
const LIMITS = { maxYoungGenerationSizeMb: 8 };
/** AuthenticationOk, and then ReadyForQuery. */
const STARTUP_REPLY = Buffer.from("R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I", "latin1");
const [QUERY, SYNC, TERMINATE] = Buffer.from("QSX");

/** The socket that the `pg` driver is given. It closes with an error if the thread has died. */
export class EmbeddedSocket extends Duplex {
  private static count = 0;
  private readonly id = ++EmbeddedSocket.count;
  private isStarted = false;
  private unsent: Buffer[] = [];

  constructor(private readonly thread: Thread<DatabaseThread>) {
    super({ allowHalfOpen: false });
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  /** Makes every other connection's writes wait until this one ends. */
  holdWrites(): Promise<void> {
    return this.thread.call("holdWrites", this.id);
  }

  /** The driver writes one message at a time. */
  override _write(message: Buffer, _encoding: string, done: (error?: Error) => void): void {
    if (!this.isStarted) {
      this.isStarted = true;
      this.push(STARTUP_REPLY);
    } else if (message[0] !== TERMINATE) this.unsent.push(message);
    if (message[0] === QUERY || message[0] === SYNC) {
      // Copied, since a small Buffer is a view of Node's shared pool, all of which would be sent.
      const request = new Uint8Array(Buffer.concat(this.unsent.splice(0)));
      this.thread.call("send", this.id, request).then(
        (answer) => this.push(Buffer.from(answer.buffer, answer.byteOffset, answer.length)),
        (error: Error) => this.destroy(error),
      );
    }
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.thread.call("disconnect", this.id).catch(() => undefined);
    done(error);
  }
}

/** PGlite on a thread of its own, which is started again if it dies. */
export class EmbeddedServer {
  private thread: Thread<DatabaseThread> | undefined;
  private startedAt = 0;
  private isClosed = false;

  constructor(private readonly directory: string) {}

  socket(): EmbeddedSocket {
    if (!this.thread || (!this.thread.isAlive && !this.isClosed && Date.now() - this.startedAt > RESTART_PAUSE_MS)) {
      this.startedAt = Date.now();
      this.thread = new Thread("database-thread.js", { workerData: this.directory, resourceLimits: LIMITS });
    }
    return new EmbeddedSocket(this.thread);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    if (this.thread?.isAlive) await this.thread.call("close");
    await this.thread?.stop();
  }
}
