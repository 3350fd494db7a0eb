import { withoutOverlap, type Passage } from "@/lib/retrieval/passages";
import { isPrimerCollection } from "@/lib/studies/triage/profiles/stored-profiles";
import type { OwnTexts } from "@/lib/study-kit/protocol";
import { quotePassage } from "./prompts";
import { atSeat, mapSeats } from "./seats";
import { listParticipants, type Participant, type TriageSnapshot } from "./snapshot";

const WITHHELD = "[This passage is from the authors’ own texts, and was left out of the package.]";

export function isWithheld({ passages }: Pick<Participant, "passages">): boolean {
  return passages[0]?.text === WITHHELD;
}

function hasOwnTexts({ profile: { collection, documents, passages: given }, passages }: Participant): boolean {
  if (documents ?? given) return true;
  return passages.length > 0 && collection !== undefined && !isPrimerCollection(collection);
}

/** Keeps each passage's citation and position, so that transcripts still say what was read. */
export const triageOwnTexts: OwnTexts<TriageSnapshot> = {
  resultKey: "passages",
  findState(snapshot) {
    const readers = listParticipants(snapshot).filter(hasOwnTexts);
    return readers.length === 0 ? "none" : readers.some(isWithheld) ? "withheld" : "present";
  },
  withhold(snapshot) {
    const promptParts = new Map<string, string>();
    function withholdPassage(passage: Passage, position: number, all: Passage[]): Passage {
      const cited = { ...passage, text: WITHHELD };
      for (const sent of [passage, withoutOverlap(all, position)])
        promptParts.set(quotePassage(sent), quotePassage(cited));
      return cited;
    }
    function withholdFrom(participant: Participant): Participant {
      if (!hasOwnTexts(participant)) return participant;
      const { documents: _documents, passages: _passages, collection, ...profile } = participant.profile;
      // The profile names a collection, so that its study file is refused until the texts have been added.
      const named =
        collection === undefined || isPrimerCollection(collection) ? `Texts of ${profile.name}` : collection;
      return {
        ...participant,
        profile: { ...profile, collection: named },
        passages: participant.passages.map(withholdPassage),
      };
    }
    const seats = mapSeats(snapshot, (seat) => atSeat(snapshot, seat).map(withholdFrom));
    return {
      snapshot: { ...snapshot, ...seats, mediator: snapshot.mediator && withholdFrom(snapshot.mediator) },
      promptParts,
    };
  },
};
