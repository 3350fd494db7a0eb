import { groupBy, sortedBy } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import { listCollectionNames, listDocuments, type DocumentSummary } from "@/lib/store/collections";
import type { Db } from "@/lib/store/database";
import { getCollectionName } from "@/lib/studies/triage/profiles/profile";
import { isPrimerCollection } from "@/lib/studies/triage/profiles/stored-profiles";
import { loadProfileList } from "./profile-list";

export interface CollectionSummary {
  name: string;
  isPrimer: boolean;
  documents: DocumentSummary[];
  bytes: number;
  /** The profiles that retrieve from this collection. */
  readers: string[];
}

/** Lists the users' own collections first, then the primers. */
export async function loadCollectionList(db: Db): Promise<CollectionSummary[]> {
  const held = groupBy(await listDocuments(db), ({ collectionName }) => collectionName);
  const readers = groupBy(await loadProfileList(db), getCollectionName);
  const collections = (await listCollectionNames(db)).map((name) => {
    const documents = held.get(name) ?? [];
    return {
      name,
      isPrimer: isPrimerCollection(name),
      documents,
      bytes: sum(documents.map(({ bytes }) => bytes)),
      readers: (readers.get(name) ?? []).map((profile) => profile.name),
    };
  });
  return sortedBy(collections, ({ isPrimer }) => Number(isPrimer));
}

export async function findCollection(db: Db, name: string): Promise<CollectionSummary | undefined> {
  return (await loadCollectionList(db)).find((collection) => collection.name === name);
}
