"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { authoriseAction } from "@/app/_access/action-guards";
import type { AuthorisedContext } from "@/app/_access/viewer";
import type { ActionResult } from "@/components/ui/action-result";
import { contentHash } from "@/lib/base/content-hash";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { editBatch } from "@/lib/batches/batch-details";
import { deleteIfConfirmed, planBatchDeletion, type Confirmation } from "@/lib/batches/deletion";
import { estimateBatch, type CostEstimate } from "@/lib/batches/estimate-batch";
import { launchBatch } from "@/lib/batches/launch-batch";
import { changeMoney, resumeBatch, stopBatch } from "@/lib/batches/steer-batch";
import { budgetSchema } from "@/lib/models/prices";
import { findBatch, type Batch } from "@/lib/store/batches";
import { dropCalls } from "@/lib/store/open-calls";

const nameSchema = z.string().regex(/^[\w-]{1,100}$/);
const MOST_IN_FLIGHT = 2000;

async function loadBatch({ db }: AuthorisedContext, id: string): Promise<Batch> {
  const batch = await findBatch(db, parseInput(nameSchema, id));
  if (!batch) throw InputError.at("", "This batch no longer exists.");
  return batch;
}

function steer(
  id: string,
  work: (dashboard: AuthorisedContext, batch: Batch) => Promise<unknown>,
): Promise<ActionResult<void>> {
  return authoriseAction("researcher", async (dashboard) => {
    await work(dashboard, await loadBatch(dashboard, id));
    dashboard.worker?.wake();
    refresh();
  });
}

/** `token` is made once for each showing of a form, so that a double click launches one batch. `from` is the batch that is run again. */
export async function launchAction(study: unknown, token: string, from?: string): Promise<ActionResult<string>> {
  return authoriseAction("researcher", async (dashboard) => {
    // The key includes the study, so that a form that is changed and sent again launches a new batch.
    const key = contentHash([parseInput(nameSchema, token), study]);
    const parentId = parseInput(nameSchema.optional(), from ?? undefined);
    const id = await launchBatch(dashboard, study, {
      key,
      author: dashboard.viewer.person,
      parentId,
      namesApart: true,
    });
    dashboard.worker?.wake();
    return id;
  });
}

/** Estimates the cost for a sample of the study's cohorts. The form scales the estimate up. */
export async function estimateAction(study: object): Promise<ActionResult<CostEstimate>> {
  return authoriseAction("researcher", (dashboard) => estimateBatch(dashboard, study));
}

export async function stopAction(id: string, how: "pause" | "cancel"): Promise<ActionResult<void>> {
  return steer(id, (dashboard, batch) =>
    stopBatch(dashboard, batch, parseInput(z.enum(["pause", "cancel"]), how), "the dashboard", dashboard.viewer.person),
  );
}

export async function resumeAction(id: string): Promise<ActionResult<void>> {
  return steer(id, resumeBatch);
}

export async function editBatchAction(id: string, details: unknown): Promise<ActionResult<void>> {
  return steer(id, ({ db }, batch) => editBatch(db, batch.id, details));
}

/** A paused batch resumes under its new budget. */
export async function budgetAction(id: string, typed: unknown): Promise<ActionResult<void>> {
  return steer(id, (dashboard, batch) => {
    const { budget } = parseInput(z.object({ budget: budgetSchema }), { budget: typed });
    return batch.status === "paused"
      ? resumeBatch(dashboard, batch, budget)
      : changeMoney(dashboard, batch, { budget });
  });
}

/** Without `confirmed`, only reports what would be deleted. */
export async function deleteBatchAction(id: string, confirmed?: string): Promise<ActionResult<Confirmation>> {
  return authoriseAction("researcher", async (visit) =>
    deleteIfConfirmed(visit, await planBatchDeletion(visit, visit.viewer, await loadBatch(visit, id)), confirmed),
  );
}

export async function dropCallsAction(id: string, calls: string[]): Promise<ActionResult<void>> {
  return steer(id, ({ db }, batch) =>
    dropCalls(db, batch.id, parseInput(z.array(nameSchema).max(MOST_IN_FLIGHT), calls)),
  );
}

export async function repriceAction(id: string): Promise<ActionResult<void>> {
  return steer(id, (dashboard, batch) => changeMoney(dashboard, batch, { reprice: true }));
}

export async function listModelsAction(provider: string): Promise<ActionResult<string[]>> {
  return authoriseAction("researcher", ({ models }) => models.listModels(parseInput(nameSchema, provider)));
}
