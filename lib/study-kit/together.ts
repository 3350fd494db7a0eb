/** Does all at once, and waits for all even if one throws, so that each answer that is in hand reaches the record. */
export async function together<Item, Value>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Value>,
): Promise<Value[]> {
  const ended = await Promise.allSettled(items.map(async (item, index) => work(item, index)));
  return ended.map((one) => {
    if (one.status === "rejected") throw one.reason;
    return one.value;
  });
}
