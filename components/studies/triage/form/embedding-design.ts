import { recordOf } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import { BM25, roughEmbeddingCalls } from "@/lib/retrieval/retrieval";
import { sum } from "@/lib/stats/moments";
import { getCollectionName, type Profile } from "@/lib/studies/triage/profiles/profile";
import type { EmbeddingDesign } from "@/lib/studies/triage/protocol/estimate-calls";
import { SPEAKERS, type Speaker } from "@/lib/studies/triage/protocol/seats";
import type { FormValues, SeatValues } from "./form-values";

/** What the form knows of the stored profiles and their reading. */
export interface ReadingSources {
  profiles: Profile[];
  collections: { name: string; bytes: number }[];
}

function broughtTexts({ documents = [], passages = [] }: Profile): { text: string }[] {
  return [...documents, ...passages];
}

export function planEmbeddings(
  values: FormValues,
  speakers: Partial<Record<Speaker, SeatValues>>,
  { profiles, collections }: ReadingSources,
): EmbeddingDesign | undefined {
  if (values.retrieval.provider === BM25 || Number(values.passagesPerTurn) === 0) return undefined;
  const readersIn = (seat: Speaker): Profile[] => {
    const given = speakers[seat];
    if (!given || given.provider === RULES || (seat === "mediator" && values.closing !== "mediator")) return [];
    return given.profiles
      .flatMap((choice) => (typeof choice === "string" ? profiles.filter(({ name }) => name === choice) : choice))
      .filter((profile) => getCollectionName(profile) !== undefined || broughtTexts(profile).length > 0);
  };
  const readers = SPEAKERS.flatMap(readersIn);
  const sizes = [
    ...collections
      .filter(({ name }) => readers.some((reader) => getCollectionName(reader) === name))
      .map(({ bytes }) => bytes),
    ...readers.map((reader) => sum(broughtTexts(reader).map(({ text }) => text.length))),
  ];
  return {
    readers: recordOf(SPEAKERS, (seat) => readersIn(seat).length / (speakers[seat]?.profiles.length || 1)),
    passageCalls: sum(sizes.map(roughEmbeddingCalls)) + Number(readers.length > 0),
  };
}
