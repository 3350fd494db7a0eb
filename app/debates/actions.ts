"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { authoriseAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import type { Plan } from "@/lib/studies/triage/analysis/planning";
import { planFromBatch, setComparators } from "@/lib/studies/triage/queries/follow-ups";

export async function planAction(request: unknown): Promise<ActionResult<Plan[]>> {
  return authoriseAction("researcher", (dashboard) => planFromBatch(dashboard, request));
}

export async function setComparatorsAction(id: string, comparators: unknown): Promise<ActionResult<void>> {
  return authoriseAction("researcher", async (dashboard) => {
    await setComparators(dashboard, parseInput(z.string().max(100), id), { comparators });
    refresh();
  });
}
