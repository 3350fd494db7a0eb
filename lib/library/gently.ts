import { setImmediate as nextTurn } from "node:timers/promises";

const ITEMS_PER_TURN = 50;

/** Lets pages be served between the passages of a long book. */
export async function* gently<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let count = 0;
  for (const item of items) {
    if (++count % ITEMS_PER_TURN === 0) await nextTurn();
    yield item;
  }
}
