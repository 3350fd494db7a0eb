"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import { launchBatch, resumeBatch } from "@/lib/runs/launch-batch";
import { cancelBatch, findBatch } from "@/lib/store/batches";
import { act } from "./act";

const nameSchema = z.string().regex(/^[\w-]{1,100}$/);

/** `token` is made once for each showing of a form, so that a double click launches one batch. */
export async function launchAction(study: unknown, token: string): Promise<ActionResult<string>> {
  return act(async (dashboard) => {
    const id = await launchBatch(dashboard, study, parseInput(nameSchema, token));
    dashboard.worker.wake();
    return id;
  });
}

export async function cancelAction(id: string): Promise<ActionResult<void>> {
  return act(async ({ db, worker }) => {
    await cancelBatch(db, parseInput(nameSchema, id));
    worker.wake();
    refresh();
  });
}

export async function resumeAction(id: string): Promise<ActionResult<void>> {
  return act(async (dashboard) => {
    const batch = await findBatch(dashboard.db, parseInput(nameSchema, id));
    if (batch) await resumeBatch(dashboard, batch);
    dashboard.worker.wake();
    refresh();
  });
}

export async function listModelsAction(provider: string): Promise<ActionResult<string[]>> {
  return act(({ models }) => models.listModels(parseInput(nameSchema, provider)));
}
