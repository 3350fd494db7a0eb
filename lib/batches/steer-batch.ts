import type { Author } from "@/lib/access/roles";
import { InputError } from "@/lib/base/input-error";
import { getStudy, type Engine } from "@/lib/engine/engine";
import { computeBill, whyOverBudget, type Budget } from "@/lib/models/prices";
import {
  cancelBatch,
  loadSpec,
  pauseBatch,
  reopenBatch,
  setBatchMoney,
  type Batch,
  type Money,
} from "@/lib/store/batches";
import { loadSpending } from "@/lib/store/spending";
import type { BaseSpec } from "@/lib/study-kit/protocol";
import { checkBudget, listPaidModels, pricesFor } from "./batch-money";
import { checkModels } from "./launch-batch";

interface MoneyChange {
  budget?: Budget;
  reprice?: boolean;
}

async function loadBatchSpec(engine: Engine, batch: Batch): Promise<BaseSpec> {
  return (await loadSpec(engine.database.db, batch.id)) as BaseSpec;
}

/** The batch's new budget and prices. Stored prices fill any gaps, and replace the batch's own only with `reprice`. */
async function moneyAfter(
  engine: Engine,
  batch: Batch,
  { budget = batch.budget, reprice = false }: MoneyChange,
): Promise<Money> {
  const { db } = engine.database;
  const models = listPaidModels(getStudy(engine, batch.kind), await loadBatchSpec(engine, batch));
  const stored = await pricesFor(db, models);
  const prices = reprice ? { ...batch.prices, ...stored } : { ...stored, ...batch.prices };
  checkBudget(budget, models, prices);
  return { budget, prices };
}

export async function changeMoney(engine: Engine, batch: Batch, change: MoneyChange): Promise<void> {
  await setBatchMoney(engine.database.db, batch.id, await moneyAfter(engine, batch, change));
}

/** Resumes a stopped, paused or partly failed batch, and retries its failed runs. Does nothing to a finished batch. */
export async function resumeBatch(engine: Engine, stopped: Batch, budget?: Budget): Promise<void> {
  const { db } = engine.database;
  if (stopped.status === "done") return;
  if (stopped.importedAt)
    throw InputError.at(
      "",
      `Batch ${stopped.id} was imported, and cannot be resumed. Run its study again.`,
      "conflict",
    );
  if (stopped.status === "cancelled")
    throw InputError.at(
      "",
      `Batch ${stopped.id} was cancelled, and cannot be resumed. Run its study again.`,
      "conflict",
    );
  checkModels(engine, getStudy(engine, stopped.kind), await loadBatchSpec(engine, stopped));
  if (budget) {
    const { prices } = await moneyAfter(engine, stopped, { budget });
    const reason = whyOverBudget(computeBill(await loadSpending(db, [stopped.id]), prices), budget);
    if (reason) throw InputError.at("budget", reason);
    await changeMoney(engine, stopped, { budget });
  }
  await reopenBatch(db, stopped.id);
}

/** `where` says where the user asked, such as "the dashboard". Repeating a request is not an error. */
export async function stopBatch(
  engine: Engine,
  batch: Batch,
  how: "pause" | "cancel",
  where: string,
  by: Author | null = null,
): Promise<void> {
  const { db } = engine.database;
  const canStop = ["running", "paused", ...(how === "cancel" ? ["cancelled"] : [])].includes(batch.status);
  if (!canStop)
    throw InputError.at(
      "",
      `Batch ${batch.id} has already ended (${batch.status}), so there is nothing to ${how}.`,
      "conflict",
    );
  await (how === "pause"
    ? pauseBatch(
        db,
        batch.id,
        `It was paused from ${where}${by ? ` by ${by.name}` : ""}. Resume it when you are ready.`,
      )
    : cancelBatch(db, batch.id));
}
