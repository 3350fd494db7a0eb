import { getOrCreate } from "@/lib/base/collections";
import type { Spending } from "@/lib/models/prices";
import type { Db, Json } from "./database";
import type { Spending as SpendingRow } from "./generated/client";
import type { Charge } from "./journal-entries";

export function loadSpending(
  db: Db,
  batchIds: string[],
): Promise<(Spending & Pick<SpendingRow, "batchId" | "lastFault" | "lastFaultAt">)[]> {
  return db.spending.findMany({ where: { batchId: { in: batchIds } }, orderBy: { model: "asc" } });
}

/**
 * Totals by model over all batches. A batch's row is skipped if it has estimated tries, since its replies cannot then
 * be told from its other tries.
 */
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

export async function addTrialCall(db: Db, { closes: _closes, model, retries, ...tokens }: Charge): Promise<void> {
  if (model !== null) await db.trialCall.create({ data: { ...tokens, model, retries: retries as unknown as Json } });
}

export function listTrialCalls(db: Db): Promise<Charge[]> {
  return db.trialCall.findMany() as unknown as Promise<Charge[]>;
}
