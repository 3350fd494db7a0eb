import type { Db } from "@/lib/store/database";
import { findProfile, loadProfiles } from "@/lib/store/profiles";
import { profileSchema, type Profile } from "@/lib/studies/triage/profiles/profile";

export async function loadProfileList(db: Db): Promise<Profile[]> {
  return [...(await loadProfiles(db)).values()].map((definition) => profileSchema.parse(definition));
}

export interface StoredProfile {
  profile: Profile;
  version: number;
}

export async function loadProfile(db: Db, name: string): Promise<StoredProfile | null> {
  const stored = await findProfile(db, name);
  return stored && { profile: profileSchema.parse(stored.definition), version: stored.version };
}
