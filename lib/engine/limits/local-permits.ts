import { getOrCreate } from "@/lib/base/collections";
import { choosePermits, MINUTE_MS, type Load, type PermitRequest, type ProviderLimit } from "./choose-permits";

type Waiting = PermitRequest & { grant(): void };
type Tally = Omit<Load, "startedInLastMinute"> & { starts: number[] };

/** The permits of one process. */
export class LocalPermits {
  private readonly waiting = new Set<Waiting>();
  private readonly tallies = new Map<string, Tally>();

  constructor(private readonly limitOf: (provider: string) => ProviderLimit | undefined) {}

  /** Resolves to the function that releases the permit. */
  acquire(request: PermitRequest, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const onAbort = (): void => {
        this.waiting.delete(entry);
        reject(signal.reason as Error);
      };
      const entry = {
        ...request,
        grant: () => {
          signal.removeEventListener("abort", onAbort);
          resolve(this.occupy(request));
        },
      };
      signal.addEventListener("abort", onAbort, { once: true });
      this.waiting.add(entry);
      this.grantWaiting();
    });
  }

  inFlightAt(provider: string): number {
    return [...this.tallies.values()].reduce(
      (count, tally) => count + (tally.provider === provider ? tally.inFlight : 0),
      0,
    );
  }

  /** Also call this on a timer, since limits change and old calls leave the per-minute count. */
  grantWaiting(): void {
    const since = Date.now() - MINUTE_MS;
    const loads: Load[] = [];
    for (const [key, tally] of this.tallies) {
      while ((tally.starts[0] ?? Infinity) <= since) tally.starts.shift();
      if (tally.inFlight === 0 && tally.starts.length === 0) this.tallies.delete(key);
      else loads.push({ ...tally, startedInLastMinute: tally.starts.length });
    }
    for (const entry of choosePermits([...this.waiting], loads, this.limitOf)) {
      this.waiting.delete(entry);
      entry.grant();
    }
  }

  private occupy({ batchId, provider }: PermitRequest): () => void {
    const tally = getOrCreate(this.tallies, `${batchId} ${provider}`, () => ({
      batchId,
      provider,
      inFlight: 0,
      lastGrantedAt: 0,
      starts: [],
    }));
    tally.inFlight++;
    tally.starts.push(Date.now());
    tally.lastGrantedAt = performance.now();
    return () => {
      tally.inFlight--;
      this.grantWaiting();
    };
  }
}
