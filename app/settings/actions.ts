"use server";

import { refresh } from "next/cache";
import { act } from "@/app/_access/act";
import type { ActionResult } from "@/components/ui/action-result";
import { editLimit, editPrice } from "@/lib/views/edit-money";

export async function priceAction(edit: unknown): Promise<ActionResult<void>> {
  return act("admin", ({ db }) => editPrice(db, edit).then(refresh));
}

export async function limitAction(edit: unknown): Promise<ActionResult<void>> {
  return act("admin", ({ db, models }) =>
    editLimit(
      db,
      models.statuses().map(({ name }) => name),
      edit,
    ).then(refresh),
  );
}
