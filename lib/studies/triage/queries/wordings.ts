import { InputError } from "@/lib/base/input-error";
import type { Db } from "@/lib/store/database";
import { createWording, findWording, loadWordings, replaceWording } from "@/lib/store/wordings";
import { listChanges, SHIPPED_WORDINGS, wordingSchema, type Wording } from "@/lib/studies/triage/wordings/wording";
import type { Edited } from "./edit-profiles";

/** The shipped wordings, and then the users' own. */
export async function loadWordingList(db: Db): Promise<Wording[]> {
  const stored = [...(await loadWordings(db)).values()].map((definition) => wordingSchema.parse(definition));
  return [...SHIPPED_WORDINGS, ...stored];
}

export async function loadOwnWording(db: Db, name: string): Promise<{ wording: Wording; version: number } | null> {
  const stored = await findWording(db, name);
  return stored && { wording: wordingSchema.parse(stored.definition), version: stored.version };
}

/** `edited` is null for a new wording. */
export async function saveWording(db: Db, given: Wording, edited: Edited | null): Promise<void> {
  const wording = { ...given, templates: Object.fromEntries(listChanges(given)) };
  const taken = InputError.at(
    "name",
    `A wording is already called "${wording.name}". Choose another name.`,
    "conflict",
  );
  const names = (await loadWordingList(db)).map(({ name }) => name).filter((name) => name !== edited?.name);
  if (names.some((name) => name.toLowerCase() === wording.name.toLowerCase())) throw taken;
  if (!edited) {
    if (!(await createWording(db, wording))) throw taken;
  } else if (!(await replaceWording(db, edited, wording))) {
    throw InputError.at(
      "version",
      "This wording was changed or deleted after you opened it. To keep what you typed, give it another name and save it as a new wording.",
    );
  }
}
