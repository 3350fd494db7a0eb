import { groupBy } from "@/lib/base/collections";
import { capitalise, formatList } from "@/lib/base/wording";
import { profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import { listOthers, nameLineUp, type Seat } from "@/lib/studies/triage/protocol/seats";
import type { BatchResults, ScoredDebate, Seated } from "./batch-results";

/** The debates of one way to fill the other seats, with one first-seat profile or all first-seat profiles of a kind. */
export interface Pairing {
  firstLabel: string;
  firstKind: Profile["kind"];
  /** Null when several first-seat profiles are pooled. */
  first: Profile | null;
  others: (Seated & { seat: Seat })[];
  debates: ScoredDebate[];
}

/** Every way to fill the seats after the first. */
export function listLineUps(results: BatchResults): Pairing["others"][] {
  return listOthers(results, "first").reduce<Pairing["others"][]>(
    (soFar, seat) => soFar.flatMap((others) => results[seat].map((seated) => [...others, { ...seated, seat }])),
    [[]],
  );
}

function pairingsBy(results: BatchResults, keyOf: (profile: Profile) => string): Pairing[] {
  const groups = [...groupBy(results.first, ({ profile }) => keyOf(profile)).values()];
  const seats = listOthers(results, "first");
  const byLineUp = groupBy(results.debates, ({ input }) => seats.map((seat) => input[seat]).join());
  return listLineUps(results).flatMap((others) =>
    groups.flatMap((group) => {
      const [profile, ...alike] = group.map((one) => one.profile);
      const indexes = new Set(group.map(({ index }) => index));
      if (!profile) return [];
      const debates = byLineUp.get(others.map(({ index }) => index).join()) ?? [];
      return {
        firstLabel: alike.length === 0 ? profileTitle(profile) : capitalise(profile.kind),
        firstKind: profile.kind,
        first: alike.length === 0 ? profile : null,
        others,
        debates: debates.filter(({ input }) => indexes.has(input.first)),
      };
    }),
  );
}

export function groupByPairing(results: BatchResults): Pairing[] {
  return pairingsBy(results, ({ name }) => name);
}

export function poolPairings(results: BatchResults): Pairing[] {
  return pairingsBy(results, ({ kind }) => kind);
}

export function nameOthers({ others }: Pick<Pairing, "others">): string {
  return formatList(others.map(({ profile }) => profile.name));
}

export function pairingTitle({ firstLabel, others }: Pairing): string {
  return nameLineUp([firstLabel, ...others.map(({ profile }) => profile.name)]);
}
