import { getOrCreate } from "@/lib/base/collections";
import { chooseGrants, MINUTE_MS, type Load, type ProviderLimit, type Ticket } from "./choose-grants";

type Waiting = Ticket & { grant(): void };
type Tally = Omit<Load, "startedInLastMinute"> & { starts: number[] };

/** Places for calls. `take` resolves to the function that gives the place back. */
export interface Slots {
  take(ticket: Ticket, signal: AbortSignal): Promise<() => void>;
}

/** The places of one process. */
export class LocalSlots implements Slots {
  private readonly waiting = new Set<Waiting>();
  private readonly tallies = new Map<string, Tally>();

  constructor(private readonly limitOf: (provider: string) => ProviderLimit | undefined) {}

  take(ticket: Ticket, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const leave = (): void => {
        this.waiting.delete(entry);
        reject(signal.reason as Error);
      };
      const entry = {
        ...ticket,
        grant: () => {
          signal.removeEventListener("abort", leave);
          resolve(this.occupy(ticket));
        },
      };
      signal.addEventListener("abort", leave, { once: true });
      this.waiting.add(entry);
      this.review();
    });
  }

  inFlightAt(provider: string): number {
    return [...this.tallies.values()].reduce(
      (count, tally) => count + (tally.provider === provider ? tally.inFlight : 0),
      0,
    );
  }

  /** To be called now and then too, since limits change and minutes pass. */
  review(): void {
    const since = Date.now() - MINUTE_MS;
    const loads: Load[] = [];
    for (const [key, tally] of this.tallies) {
      while ((tally.starts[0] ?? Infinity) <= since) tally.starts.shift();
      if (tally.inFlight === 0 && tally.starts.length === 0) this.tallies.delete(key);
      else loads.push({ ...tally, startedInLastMinute: tally.starts.length });
    }
    for (const entry of chooseGrants([...this.waiting], loads, this.limitOf)) {
      this.waiting.delete(entry);
      entry.grant();
    }
  }

  private occupy({ batchId, provider }: Ticket): () => void {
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
      this.review();
    };
  }
}
