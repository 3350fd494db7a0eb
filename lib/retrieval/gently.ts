import { setImmediate as nextTurn } from "node:timers/promises";

const MS_PER_TURN = 10;

/** Lets pages be served between the passages of a long book. */
export async function* gently<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let startedAt = performance.now();
  for (const item of items) {
    if (performance.now() - startedAt > MS_PER_TURN) {
      await nextTurn();
      startedAt = performance.now();
    }
    yield item;
  }
}
