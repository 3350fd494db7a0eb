/** Unlike `Promise.all`, it waits for the rest when one throws, so that every answer in hand is recorded. */
export async function mapConcurrently<Item, Value>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Value>,
): Promise<Value[]> {
  const ended = await Promise.allSettled(items.map(async (item, index) => work(item, index)));
  return ended.map((one) => {
    if (one.status === "rejected") throw one.reason;
    return one.value;
  });
}
