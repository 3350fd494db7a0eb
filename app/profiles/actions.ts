"use server";

import { z } from "zod";
import { authoriseAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { parseInput } from "@/lib/base/parse-input";
import { storable, storableText } from "@/lib/base/storable";
import { modelNameSchema } from "@/lib/models/model-name";
import { profileSchema } from "@/lib/studies/triage/profiles/profile";
import { deleteProfile, editedSchema, saveProfile } from "@/lib/studies/triage/queries/edit-profiles";
import {
  showPrompt,
  trialSchema,
  tryTurn,
  type ShownPrompt,
  type TriedTurn,
} from "@/lib/studies/triage/queries/trial-turn";

const nameSchema = z.string().max(60).transform(storableText);
const storedProfileSchema = profileSchema.refine(({ documents, passages }) => !documents && !passages, {
  path: ["collection"],
  error: "A stored profile keeps its texts in a collection. Add them in the Library.",
});

/** Gives the name as it was stored. `edited` is null for a new profile. */
export async function saveProfileAction(definition: unknown, edited: unknown): Promise<ActionResult<string>> {
  return authoriseAction("researcher", async ({ db }) => {
    const profile = parseInput(storedProfileSchema, storable(definition));
    await saveProfile(db, profile, parseInput(editedSchema, edited));
    return profile.name;
  });
}

export async function deleteProfileAction(name: string): Promise<ActionResult<void>> {
  return authoriseAction("researcher", ({ db }) => deleteProfile(db, parseInput(nameSchema, name)));
}

export async function showPromptAction(trial: unknown): Promise<ActionResult<ShownPrompt>> {
  return authoriseAction("researcher", (dashboard) => showPrompt(dashboard, parseInput(trialSchema, storable(trial))));
}

export async function tryTurnAction(trial: unknown): Promise<ActionResult<TriedTurn>> {
  return authoriseAction("researcher", (dashboard) =>
    tryTurn(dashboard, parseInput(trialSchema.extend({ model: modelNameSchema }), storable(trial))),
  );
}
