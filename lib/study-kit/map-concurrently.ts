/** Unlike `Promise.all`, waits for the other items when one throws, so that every reply received is recorded. */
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
