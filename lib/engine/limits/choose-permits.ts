import { getOrCreate, groupBy } from "@/lib/base/collections";

/** One call's request for a permit. */
export interface PermitRequest {
  id: string;
  batchId: string;
  provider: string;
  /** The batch's own limit on calls in flight. */
  concurrency: number;
}

/** What one batch is doing at one provider. */
export interface Load {
  batchId: string;
  provider: string;
  inFlight: number;
  startedInLastMinute: number;
  /** On any clock, since it is only used for ordering. */
  lastGrantedAt: number;
}

export interface ProviderLimit {
  inFlight: number | null;
  perMinute: number | null;
}

/** A provider counts a call when it arrives, a little after its permit was granted. */
export const MINUTE_MS = 61_000;

/**
 * The requests that may go now. Each free permit goes to the batch with the fewest calls in flight, and then to the one
 * that has waited longest, so a small batch gets an equal share beside a large one. `waiting` is oldest first.
 */
export function choosePermits<Waiting extends PermitRequest>(
  waiting: Waiting[],
  loads: Load[],
  limitOf: (provider: string) => ProviderLimit | undefined,
): Waiting[] {
  const rooms = new Map<string, number>();
  const roomAt = (provider: string): number =>
    getOrCreate(rooms, provider, () => {
      const here = loads.filter((load) => load.provider === provider);
      const left = (limit: number | null | undefined, key: "inFlight" | "startedInLastMinute"): number =>
        here.reduce((room, load) => room - load[key], limit ?? Infinity);
      return Math.min(
        left(limitOf(provider)?.inFlight, "inFlight"),
        left(limitOf(provider)?.perMinute, "startedInLastMinute"),
      );
    });
  const lines = [...groupBy(waiting, ({ batchId }) => batchId)].map(([batchId, requests]) => {
    const own = loads.filter((load) => load.batchId === batchId);
    return {
      requests,
      inFlight: own.reduce((count, load) => count + load.inFlight, 0),
      servedAt: Math.max(-Infinity, ...own.map((load) => load.lastGrantedAt)),
    };
  });

  const granted: Waiting[] = [];
  for (;;) {
    lines.sort((a, b) => a.inFlight - b.inFlight || (a.servedAt < b.servedAt ? -1 : a.servedAt > b.servedAt ? 1 : 0));
    const mayGo = (line: (typeof lines)[number]) => (request: PermitRequest) =>
      line.inFlight < request.concurrency && roomAt(request.provider) > 0;
    const line = lines.find((one) => one.requests.some(mayGo(one)));
    const [request] = line?.requests.splice(line.requests.findIndex(mayGo(line)), 1) ?? [];
    if (!line || !request) return granted;
    granted.push(request);
    rooms.set(request.provider, roomAt(request.provider) - 1);
    line.inFlight++;
    line.servedAt = Number.MAX_SAFE_INTEGER - waiting.length + granted.length;
  }
}
