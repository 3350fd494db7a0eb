import fc from "fast-check";
import { afterEach, expect, it, vi } from "vitest";
import { SEEDED } from "@/testing/arbitraries";
import { Throttle } from "./call-gate";
import { choosePermits } from "./choose-permits";
import { LocalPermits } from "./local-permits";

afterEach(() => void vi.useRealTimers());

const request = (batchId, id = "", provider = "p", concurrency = 100) => ({ id, batchId, provider, concurrency });
const count = (items, key, value) => items.filter((item) => item[key] === value).length;

it("never passes a limit, and leaves no permit idle that a request could take", () => {
  const [anyBatch, anyProvider] = [fc.constantFrom("1", "3", "9"), fc.constantFrom("p", "q")];
  const anyRequests = fc.array(
    fc.tuple(anyBatch, anyProvider).map(([batch, provider]) => request(batch, "", provider, Number(batch))),
    { maxLength: 30 },
  );
  const anyLimit = fc.record({ inFlight: fc.option(fc.nat(6)), perMinute: fc.option(fc.nat(8)) });
  fc.assert(
    fc.property(anyRequests, anyRequests, fc.record({ p: anyLimit, q: anyLimit }), (earlier, waiting, limits) => {
      const held = choosePermits(earlier, [], (provider) => limits[provider]);
      const loads = held.map((one) => ({ ...one, inFlight: 1, startedInLastMinute: 1, lastGrantedAt: 0 }));
      const all = [...held, ...choosePermits(waiting, loads, (provider) => limits[provider])];
      const roomFor = ({ batchId, provider, concurrency }) =>
        Math.min(
          concurrency - count(all, "batchId", batchId),
          Math.min(limits[provider].inFlight ?? 99, limits[provider].perMinute ?? 99) -
            count(all, "provider", provider),
        );
      for (const one of all) expect(roomFor(one)).toBeGreaterThanOrEqual(0);
      for (const one of waiting.filter((other) => !all.includes(other))) expect(roomFor(one)).toBe(0);
    }),
    SEEDED,
  );
});

it("lets a late small batch take turns with a large one, and keeps to the calls of a minute", async () => {
  vi.useFakeTimers();
  const permits = new LocalPermits(() => ({ inFlight: 1, perMinute: 5 }));
  const order = [];
  for (const batch of "LLLLLLss") {
    void permits
      .acquire(request(batch), new AbortController().signal)
      .then((release) => order.push(batch) && setTimeout(release, 10));
  }
  await vi.advanceTimersByTimeAsync(60_000);
  permits.grantWaiting();
  await vi.advanceTimersByTimeAsync(1);
  expect(order.join("")).toBe("LsLsL");
  await vi.advanceTimersByTimeAsync(2000);
  permits.grantWaiting();
  await vi.advanceTimersByTimeAsync(100);
  expect(order).toHaveLength(8);
});

it("halves once for a burst of refusals, and climbs back until there is no ceiling", () => {
  const throttle = new Throttle();
  for (let refusal = 0; refusal < 5; refusal++) throttle.refused(0, 16);
  expect(throttle.ceiling).toBe(8);
  for (let answer = 0; answer < 9; answer++) throttle.answered();
  expect(throttle.ceiling).toBe(9);
  for (let answer = 0; answer < 500; answer++) throttle.answered();
  expect(throttle.ceiling).toBeNull();
});
