import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/lib/store/database";
import { announceWorker, listCallsOfAbsent, releaseWorkOfAbsent } from "@/lib/store/workers";
import { billAbandonedCalls } from "./abandoned-calls";

const SWEEP_MS = 2000;
const SILENCE_SECONDS = 15;

/**
 * A worker's sign of life on a server: a lock that goes when its connection does, so that the work of a killed process
 * is free at once. The server itself ends the connection of a stalled process or a lost machine.
 */
export class Presence {
  readonly workerId = randomInt(1, 2 ** 31);
  private readonly leaving = new AbortController();
  private staying: Promise<void> | undefined;

  constructor(
    private readonly database: Database,
    private readonly reportError: (error: unknown) => void,
  ) {}

  /** Resolves once other workers can see this one. */
  arrive(): Promise<void> {
    return this.database.isEmbedded
      ? Promise.resolve()
      : new Promise((resolve) => void (this.staying = this.stay(resolve)));
  }

  async leave(): Promise<void> {
    this.leaving.abort();
    await this.staying;
  }

  private async stay(onArrival: () => void): Promise<void> {
    const { signal } = this.leaving;
    const rest = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => undefined);
    for (let isReturn = false; !signal.aborted; isReturn = true) {
      await this.database
        .exclusively(async (session) => {
          await announceWorker(session, this.workerId, SILENCE_SECONDS);
          // After an outage the others are on their way back too, with replies in hand.
          if (isReturn) await rest(3 * SWEEP_MS);
          while (!signal.aborted) {
            await billAbandonedCalls(this.database.prepared, await listCallsOfAbsent(session));
            await releaseWorkOfAbsent(session);
            onArrival();
            await rest(SWEEP_MS);
          }
        })
        .catch(this.reportError);
      await rest(SWEEP_MS / 4);
    }
  }
}
