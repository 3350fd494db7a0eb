import { randomUUID } from "node:crypto";
import { getOrCreate } from "@/lib/base/collections";
import type { Database } from "@/lib/store/database";
import { loadProviderLimits } from "@/lib/store/provider-limits";
import type { ProviderLimit } from "./choose-permits";
import { LocalPermits } from "./local-permits";
import { SharedPermits } from "./shared-permits";

/** Once the ceiling has climbed this far past the load that was refused, the provider has recovered. */
const FORGET_AT = 2;

/**
 * Lowers the calls in flight at a provider that answers 429, and raises them again, as TCP does: halved for a refusal,
 * and one more for each full round of answers.
 */
export class Throttle {
  private level: number | null = null;
  private refusedAt = 0;
  /** Rises with each cut. Calls that went out before a cut say nothing about the level after it. */
  round = 0;

  get ceiling(): number | null {
    return this.level === null ? null : Math.floor(this.level);
  }

  refused(round: number, inFlight: number): void {
    if (round !== this.round) return;
    this.round++;
    this.refusedAt = Math.max(this.refusedAt, inFlight);
    this.level = Math.max(1, Math.min(this.level ?? Infinity, inFlight) / 2);
  }

  answered(): void {
    if (this.level === null) return;
    this.level += 1 / this.level;
    if (this.level > this.refusedAt * FORGET_AT) [this.level, this.refusedAt] = [null, 0];
  }
}

/** The right to have one call in flight. */
export interface Permit {
  end(ending: "answered" | "throttled" | "failed"): void;
}

/** Every try of every call of a worker waits here, until its batch and its provider both have room. */
export class CallGate {
  /** On the clock of `performance.now`. */
  lastCallEnd = -Infinity;
  private limits = new Map<string, ProviderLimit>();
  private readonly throttles = new Map<string, Throttle>();
  private readonly local = new LocalPermits((provider) => this.getLocalLimit(provider));
  private readonly shared: SharedPermits;

  /** `isClosed` holds every call back, as while replies cannot be stored. */
  constructor(
    private readonly database: Database,
    workerId: number,
    private readonly isClosed: () => boolean,
    reportError: (error: unknown) => void,
  ) {
    this.shared = new SharedPermits(database.db, workerId, (provider) => this.limits.get(provider), reportError);
  }

  get hasCallsInFlight(): boolean {
    return [...this.throttles.keys()].some((provider) => this.local.inFlightAt(provider) > 0);
  }

  async refresh(): Promise<void> {
    this.limits = await loadProviderLimits(this.database.db);
    this.local.grantWaiting();
  }

  async acquire(batch: { id: string; concurrency: number }, provider: string, signal: AbortSignal): Promise<Permit> {
    const request = { id: randomUUID(), batchId: batch.id, concurrency: batch.concurrency, provider };
    const releaseLocal = await this.local.acquire(request, signal);
    // The embedded database has one process, so it stores permits only to keep a per-minute count across a restart.
    const isShared = !this.database.isEmbedded || Boolean(this.limits.get(provider)?.perMinute);
    const releaseShared = await (isShared ? this.shared : null)?.acquire(request, signal).catch((error: unknown) => {
      releaseLocal();
      throw error;
    });
    const throttle = getOrCreate(this.throttles, provider, () => new Throttle());
    const { round } = throttle;
    return {
      end: (ending) => {
        this.lastCallEnd = performance.now();
        if (ending === "answered") throttle.answered();
        if (ending === "throttled") throttle.refused(round, this.local.inFlightAt(provider));
        releaseShared?.();
        releaseLocal();
      },
    };
  }

  async idle(): Promise<void> {
    await this.shared.idle();
  }

  private getLocalLimit(provider: string): ProviderLimit {
    const { inFlight = null, perMinute = null } = this.limits.get(provider) ?? {};
    const ceiling = this.isClosed() ? 0 : (this.throttles.get(provider)?.ceiling ?? Infinity);
    return { inFlight: Math.min(inFlight ?? Infinity, ceiling), perMinute };
  }
}
