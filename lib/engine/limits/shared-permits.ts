import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { syncPermits } from "@/lib/store/call-permits";
import type { Db } from "@/lib/store/database";
import { choosePermits, MINUTE_MS, type PermitRequest, type ProviderLimit } from "./choose-permits";

const POLL_MS = 25;
const SLOW_POLL_MS = 250;
const RENEW_MS = 3000;

/** The permits of all the workers on a server, kept in the database. Those of a worker that has gone are freed by the others. */
export class SharedPermits {
  private readonly waiting = new Map<string, PermitRequest & { grant(): void }>();
  private readonly held = new Map<string, PermitRequest>();
  private changedAt = 0;
  private isDirty = false;
  private loop: Promise<void> | undefined;

  constructor(
    private readonly db: Db,
    private readonly workerId: number,
    private readonly limitOf: (provider: string) => ProviderLimit | undefined,
    private readonly reportError: (error: unknown) => void,
  ) {}

  acquire(request: PermitRequest, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const release = (): void => {
        this.waiting.delete(request.id);
        this.held.delete(request.id);
        this.markDirty();
      };
      const onAbort = (): void => {
        release();
        reject(signal.reason as Error);
      };
      const grant = (): void => {
        signal.removeEventListener("abort", onAbort);
        this.waiting.delete(request.id);
        this.held.set(request.id, request);
        resolve(release);
      };
      signal.addEventListener("abort", onAbort, { once: true });
      this.waiting.set(request.id, { ...request, grant });
      this.markDirty();
    });
  }

  /** Resolves once the last permits have been released. */
  async idle(): Promise<void> {
    await this.loop;
  }

  private markDirty(): void {
    [this.isDirty, this.changedAt] = [true, Date.now()];
    this.loop ??= this.syncUntilIdle().finally(() => {
      this.loop = undefined;
      if (this.isDirty) this.markDirty();
    });
  }

  private async syncUntilIdle(): Promise<void> {
    for (let syncedAt = 0; this.isDirty || this.waiting.size + this.held.size > 0;) {
      await (this.isDirty ? nextTurn() : sleep(POLL_MS));
      const intervalMs = this.waiting.size === 0 ? RENEW_MS : Date.now() - this.changedAt > RENEW_MS ? SLOW_POLL_MS : 0;
      if (!this.isDirty && Date.now() - syncedAt < intervalMs) continue;
      [this.isDirty, syncedAt] = [false, Date.now()];
      try {
        const requests = [...this.waiting.values(), ...this.held.values()].map((request) => ({
          ...request,
          isHeld: this.held.has(request.id),
        }));
        const state = { workerId: this.workerId, requests, minuteMs: MINUTE_MS };
        for (const id of await syncPermits(this.db, state, (waiting, loads) =>
          choosePermits(waiting, loads, this.limitOf),
        ))
          this.waiting.get(id)?.grant();
      } catch (error) {
        this.reportError(error);
        await sleep(1000);
      }
    }
  }
}
