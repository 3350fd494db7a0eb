import { groupBy } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import { profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import type { BatchResults, ScoredDebate } from "./batch-results";

/** The debates of one second-seat profile against one first-seat profile, or all first-seat profiles of a kind. */
export interface Pairing {
  firstLabel: string;
  firstKind: Profile["kind"];
  /** Null when several first-seat profiles are pooled. */
  first: Profile | null;
  second: Profile;
  debates: ScoredDebate[];
}

function pairingsBy({ first, second, debates }: BatchResults, keyOf: (profile: Profile) => string): Pairing[] {
  const groups = [...groupBy(first, ({ profile }) => keyOf(profile)).values()];
  return second.flatMap((opponent) =>
    groups.flatMap((group) => {
      const [profile, ...others] = group.map((one) => one.profile);
      const indexes = new Set(group.map(({ index }) => index));
      if (!profile) return [];
      return {
        firstLabel: others.length === 0 ? profileTitle(profile) : capitalise(profile.kind),
        firstKind: profile.kind,
        first: others.length === 0 ? profile : null,
        second: opponent.profile,
        debates: debates.filter(({ input }) => input.second === opponent.index && indexes.has(input.first)),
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

export function pairingTitle({ firstLabel, second }: Pairing): string {
  return `${firstLabel} against ${second.name}`;
}
