import { contentHash } from "@/lib/base/content-hash";
import { splitCollection } from "@/lib/retrieval/collection-passages";
import type { Passage } from "@/lib/retrieval/passages";
import type { Catalog } from "@/lib/study-kit/protocol";
import { getCollectionName, type Profile } from "./profile";
import { STORED_PROFILES } from "./stored-profiles";

const SHIPPED = new Set(STORED_PROFILES.map((profile) => contentHash(profile)));

/**
 * Shipped profiles and primers never change, so that a name in a study file means the same everywhere. This compares
 * content, since a user's own profile may have had such a name first.
 */
export function isShippedProfile(profile: Profile): boolean {
  return SHIPPED.has(contentHash(profile));
}

/** Every passage that a profile can retrieve from the current library, or the reason why it cannot. */
export async function resolveReading(
  profile: Profile,
  catalog: Pick<Catalog, "collection">,
  { readsNothing }: { readsNothing: boolean },
): Promise<{ passages: Passage[]; fault?: string }> {
  const collection = getCollectionName(profile);
  const stored = collection === undefined ? [] : await catalog.collection(collection);
  if (!stored)
    return {
      passages: [],
      fault: `No stored collection is called "${collection}". Name one that is, or give "documents".`,
    };
  if (readsNothing) return { passages: [] };
  const cut = await splitCollection([...stored, ...(profile.documents ?? [])]);
  const passages = profile.passages ? [...cut, ...profile.passages] : cut;
  if (collection === undefined || passages.length > 0) return { passages };
  return {
    passages,
    fault: `"${profile.name}" reads the collection "${collection}", which is empty. Add a text to it in the Library.`,
  };
}

/** A version hash of a user's profile and its passages. Undefined for a shipped profile. */
export function hashProfile(profile: Profile, passages: Passage[]): string | undefined {
  if (isShippedProfile(profile)) return undefined;
  // A study file that brings the same passages with it has the same version.
  const { collection: _collection, documents: _documents, passages: _passages, ...definition } = profile;
  return contentHash([definition, passages]).slice(0, 8);
}
