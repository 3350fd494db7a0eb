import { randomUUID } from "node:crypto";
import { getOrCreate } from "@/lib/base/collections";
import type { Database } from "@/lib/store/database";
import { loadProviderLimits } from "@/lib/store/provider-limits";
import type { ProviderLimit } from "./choose-grants";
import { LocalSlots } from "./local-slots";
import { SharedSlots } from "./shared-slots";
import { Throttle } from "./throttle";

/** A place among the calls in flight. */
export interface Pass {
  end(ending: "answered" | "throttled" | "failed"): void;
}

/** Every try of every call of a worker waits here, until its batch and its provider both have room. */
export class CallGate {
  private limits = new Map<string, ProviderLimit>();
  private readonly throttles = new Map<string, Throttle>();
  private readonly local = new LocalSlots((provider) => this.localLimitOf(provider));
  private readonly shared: SharedSlots;

  /** `isClosed` holds every call back, as while replies cannot be stored. */
  constructor(
    private readonly database: Database,
    workerId: number,
    private readonly isClosed: () => boolean,
    reportError: (error: unknown) => void,
  ) {
    this.shared = new SharedSlots(database.db, workerId, (provider) => this.limits.get(provider), reportError);
  }

  get hasCallsInFlight(): boolean {
    return [...this.throttles.keys()].some((provider) => this.local.inFlightAt(provider) > 0);
  }

  async refresh(): Promise<void> {
    this.limits = await loadProviderLimits(this.database.db);
    this.local.review();
  }

  async admit(batch: { id: string; concurrency: number }, provider: string, signal: AbortSignal): Promise<Pass> {
    const ticket = { id: randomUUID(), batchId: batch.id, concurrency: batch.concurrency, provider };
    const leaveLocal = await this.local.take(ticket, signal);
    // One process needs the database only for the calls of the last minute, which an earlier one may have made.
    const isShared = !this.database.isEmbedded || Boolean(this.limits.get(provider)?.perMinute);
    const leaveShared = await (isShared ? this.shared : null)?.take(ticket, signal).catch((error: unknown) => {
      leaveLocal();
      throw error;
    });
    const throttle = getOrCreate(this.throttles, provider, () => new Throttle());
    const { round } = throttle;
    return {
      end: (ending) => {
        if (ending === "answered") throttle.answered();
        if (ending === "throttled") throttle.refused(round, this.local.inFlightAt(provider));
        leaveShared?.();
        leaveLocal();
      },
    };
  }

  async idle(): Promise<void> {
    await this.shared.idle();
  }

  private localLimitOf(provider: string): ProviderLimit {
    const { inFlight = null, perMinute = null } = this.limits.get(provider) ?? {};
    const ceiling = this.isClosed() ? 0 : (this.throttles.get(provider)?.ceiling ?? Infinity);
    return { inFlight: Math.min(inFlight ?? Infinity, ceiling), perMinute };
  }
}
