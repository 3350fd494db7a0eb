"use server";

import { refresh } from "next/cache";
import { act } from "@/app/_access/act";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import { modelNameSchema } from "@/lib/models/model-name";
import type { SuggestedPrice } from "@/lib/models/suggest-price";
import { editLimit, editPrice } from "@/lib/batches/edit-money";

export async function priceAction(edit: unknown): Promise<ActionResult<void>> {
  return act("admin", (dashboard) => editPrice(dashboard, edit).then(refresh));
}

export async function suggestPriceAction(model: string): Promise<ActionResult<SuggestedPrice | null>> {
  return act("admin", ({ models }) => models.suggestPrice(parseInput(modelNameSchema, model)));
}

export async function limitAction(edit: unknown): Promise<ActionResult<void>> {
  return act("admin", (dashboard) => editLimit(dashboard, edit).then(refresh));
}
