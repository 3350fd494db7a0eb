import type { Spending } from "@/lib/models/prices";
import type { Db } from "./database";
import type { Spending as SpendingRow } from "./generated/client";

export function loadSpending(
  db: Db,
  batchIds: string[],
): Promise<(Spending & Pick<SpendingRow, "batchId" | "lastFault" | "lastFaultAt">)[]> {
  return db.spending.findMany({ where: { batchId: { in: batchIds } }, orderBy: { model: "asc" } });
}

/** Over every batch, by model. */
export async function loadSpendingByModel(db: Db): Promise<Map<string, { meteredCalls: number; output: number }>> {
  const groups = await db.spending.groupBy({ by: ["model"], _sum: { calls: true, unmetered: true, output: true } });
  return new Map(
    groups.map(({ model, _sum }) => [
      model,
      { meteredCalls: (_sum.calls ?? 0) - (_sum.unmetered ?? 0), output: _sum.output ?? 0 },
    ]),
  );
}
