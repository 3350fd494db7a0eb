"use server";

import { z } from "zod";
import { authoriseAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import { openCatalog } from "@/lib/batches/launch-batch";
import type { ModelRequest } from "@/lib/models/provider";
import { removeWording } from "@/lib/store/wordings";
import { ANSWERS } from "@/lib/studies/triage/protocol/spec";
import { editedSchema } from "@/lib/studies/triage/queries/edit-profiles";
import { saveWording } from "@/lib/studies/triage/queries/wordings";
import { previewPrompt } from "@/lib/studies/triage/wordings/preview";
import { PREVIEW_NAMES } from "@/lib/studies/triage/wordings/previews";
import { wordingSchema } from "@/lib/studies/triage/wordings/wording";

const previewSchema = z.strictObject({
  wording: wordingSchema,
  prompt: z.enum(PREVIEW_NAMES),
  answer: z.enum(ANSWERS),
});

/** `edited` is null for a new wording. */
export async function saveWordingAction(definition: unknown, edited: unknown): Promise<ActionResult<void>> {
  return authoriseAction("researcher", ({ db }) =>
    saveWording(db, parseInput(wordingSchema, storable(definition)), parseInput(editedSchema, edited)),
  );
}

export async function deleteWordingAction(name: string): Promise<ActionResult<void>> {
  return authoriseAction("researcher", ({ db }) => removeWording(db, parseInput(z.string().max(60), storable(name))));
}

export async function previewWordingAction(asked: unknown): Promise<ActionResult<ModelRequest>> {
  return authoriseAction("researcher", ({ db }) =>
    previewPrompt(parseInput(previewSchema, storable(asked)), openCatalog(db)),
  );
}
