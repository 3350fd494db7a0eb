"use server";

import { refresh } from "next/cache";
import { authoriseAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import { editLimit, editPrice } from "@/lib/batches/edit-money";
import { modelNameSchema } from "@/lib/models/model-name";
import type { SuggestedPrice } from "@/lib/models/suggest-price";

export async function priceAction(edit: unknown): Promise<ActionResult<void>> {
  return authoriseAction("admin", (dashboard) => editPrice(dashboard, edit).then(refresh));
}

export async function suggestPriceAction(model: string): Promise<ActionResult<SuggestedPrice | null>> {
  return authoriseAction("admin", ({ models }) => models.suggestPrice(parseInput(modelNameSchema, model)));
}

export async function limitAction(edit: unknown): Promise<ActionResult<void>> {
  return authoriseAction("admin", (dashboard) => editLimit(dashboard, edit).then(refresh));
}
