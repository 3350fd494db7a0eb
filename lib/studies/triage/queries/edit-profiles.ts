import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { storableText } from "@/lib/base/storable";
import { listCollectionNames } from "@/lib/store/collections";
import type { Db } from "@/lib/store/database";
import { createProfile, loadProfiles, removeProfile, replaceProfile } from "@/lib/store/profiles";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { isShippedProfile } from "@/lib/studies/triage/profiles/resolve-reading";
import { SEATS } from "@/lib/studies/triage/protocol/seats";
import { loadProfile } from "./profile-list";

/** The stored profile or wording that a form was opened on, or null for a new one. */
export const editedSchema = z
  .strictObject({ name: z.string().max(60).transform(storableText), version: z.int32() })
  .nullable();
export type Edited = NonNullable<z.output<typeof editedSchema>>;

async function refuseShipped(db: Db, name: string): Promise<void> {
  const stored = await loadProfile(db, name);
  if (stored && isShippedProfile(stored.profile))
    throw InputError.at("", "The profiles that come with Equipoise never change. Make a copy, and edit that.");
}

function nameTaken(name: string): InputError {
  return InputError.at("name", `A profile is already called "${name}". Choose another name.`);
}

export async function saveProfile(db: Db, profile: Profile, edited: Edited | null): Promise<void> {
  if (edited) await refuseShipped(db, edited.name);
  // Pages capitalise a name, so two that differ only in case would look the same.
  const taken = [...(await loadProfiles(db)).keys()].find(
    (name) => name !== edited?.name && name.toLowerCase() === profile.name.toLowerCase(),
  );
  if (taken) throw nameTaken(taken);
  if (profile.collection !== undefined && !(await listCollectionNames(db)).includes(profile.collection))
    throw InputError.at("collection", `No collection is called "${profile.collection}". Choose another.`);
  if (profile.kind === "biased" && profile.favours.length === 0 && !profile.instructions && !profile.collection)
    throw InputError.at("favours", "This profile has no bias yet. Add a trait, instructions or a collection.");
  if (!edited) {
    if (!(await createProfile(db, profile))) throw nameTaken(profile.name);
  } else if (!(await replaceProfile(db, edited, profile, SEATS))) {
    throw InputError.at(
      "version",
      "This profile was changed or deleted after you opened it. To keep what you typed, give it another name and save it as a new profile.",
    );
  }
}

export async function deleteProfile(db: Db, name: string): Promise<void> {
  await refuseShipped(db, name);
  await removeProfile(db, name);
}
