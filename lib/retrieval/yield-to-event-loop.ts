import { setImmediate } from "node:timers/promises";

const TIME_SLICE_MS = 10;

/** Yields to the event loop between items, so that a long loop does not block pages. */
export async function* yieldingToEventLoop<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let startedAt = performance.now();
  for (const item of items) {
    if (performance.now() - startedAt > TIME_SLICE_MS) {
      await setImmediate();
      startedAt = performance.now();
    }
    yield item;
  }
}
