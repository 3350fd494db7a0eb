import { getOrCreate } from "@/lib/base/collections";
import type { Spending } from "@/lib/models/prices";
import type { Db } from "./database";
import type { Spending as SpendingRow } from "./generated/client";

export function loadSpending(
  db: Db,
  batchIds: string[],
): Promise<(Spending & Pick<SpendingRow, "batchId" | "lastFault" | "lastFaultAt">)[]> {
  return db.spending.findMany({ where: { batchId: { in: batchIds } }, orderBy: { model: "asc" } });
}

/** Over every batch, by model. Where a batch has estimates, its replies cannot be told from its other tries, so it counts none. */
export async function loadSpendingByModel(db: Db): Promise<Map<string, { meteredCalls: number; output: number }>> {
  const totals = new Map<string, { meteredCalls: number; output: number }>();
  for (const { model, calls, unmetered, estimated, output } of await db.spending.findMany()) {
    const total = getOrCreate(totals, model, () => ({ meteredCalls: 0, output: 0 }));
    if (estimated > 0) continue;
    total.meteredCalls += calls - unmetered;
    total.output += output;
  }
  return totals;
}
