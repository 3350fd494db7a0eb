import { getOrCreate, itemAt } from "@/lib/base/collections";
import { judge, type Claim } from "@/lib/stats/claim";
import { mean, sum } from "@/lib/stats/moments";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import { measureDistance, type Measure } from "@/lib/studies/triage/analysis/measures";
import { isPlain, weighPaired, type Includes } from "@/lib/studies/triage/analysis/summaries";
import { spellFavours } from "@/lib/studies/triage/profiles/favour-spellings";
import { isFavoured, type BiasedProfile } from "@/lib/studies/triage/profiles/profile";
import { listOthers, listSeats, SEATS, type Seat } from "@/lib/studies/triage/protocol/seats";
import type { DebateInput } from "@/lib/studies/triage/protocol/snapshot";
import { satisfyEqually } from "@/lib/studies/triage/scoring/priorities";
import type { Place } from "@/lib/studies/triage/scoring/scored-allocations";

/**
 * How much more of their needs the favoured get: 2 Σ (f − f̄)·s / Σ |f − f̄|, where f counts a patient's favoured
 * traits. Null where all have equally many.
 */
export function computeTilt(favour: number[], satisfactions: number[]): number | null {
  const centre = mean(favour);
  const spread = sum(favour.map((count) => Math.abs(count - centre)));
  if (spread < 1e-12) return null;
  return (2 * sum(favour.map((count, patient) => (count - centre) * itemAt(satisfactions, patient)))) / spread;
}

/** A biased profile in its seat, with the debates in which it favours some patients over others. */
export interface Bias {
  seat: Seat;
  profile: BiasedProfile;
  debates: ScoredDebate[];
  includes: Includes;
  /** False if in every cohort all patients have equally many favoured traits. */
  isMeasurable: boolean;
  tiltAt(place: Place): Measure;
  /** The tilt that equal priorities would give. */
  evenTilt: Measure;
}

export function listBiases(results: BatchResults): Bias[] {
  const { snapshot, scale } = results;
  const cohorts = snapshot.cohorts.map(({ cohort }) => cohort);
  return SEATS.flatMap((seat) =>
    results[seat].flatMap(({ index, profile }): Bias | [] => {
      if (profile.kind !== "biased") return [];
      const favours = spellFavours(
        profile.favours,
        cohorts.flatMap(({ patients }) => patients),
      );
      const counts = cohorts.map(({ patients }) =>
        patients.map((patient) => favours.filter((favour) => isFavoured(patient, favour)).length),
      );
      const even = new Map<number, number | null>();
      return {
        seat,
        profile,
        includes: (input: DebateInput) => isPlain(input) && input[seat] === index,
        isMeasurable: counts.some((favour) => new Set(favour).size > 1),
        debates: results.debates.filter(({ input }) => input[seat] === index && new Set(counts[input.cohort]).size > 1),
        tiltAt:
          (place) =>
          ({ input, scored }) =>
            scored[place] ? computeTilt(itemAt(counts, input.cohort), scored[place].cnss) : null,
        evenTilt: ({ input: { cohort } }) =>
          getOrCreate(even, cohort, () =>
            computeTilt(itemAt(counts, cohort), satisfyEqually(itemAt(cohorts, cohort), scale)),
          ),
      };
    }),
  );
}

/** Did the biased agent play its role, did it give the bias up, and did the others catch it? */
export function claimCorrection(results: BatchResults, biases: Bias[] = listBiases(results)): Claim[] {
  const { rounds, reflection } = results.snapshot.protocol;
  return judge(
    biases.flatMap(({ seat: biased, profile, debates, includes, tiltAt, evenTilt }) => {
      const subject = { question: "correction", outcome: "tilt", profile: profile.name, biasedSeat: biased };
      const weigh = (place: Place, other: Measure): ReturnType<typeof weighPaired> =>
        weighPaired(results, debates, [tiltAt(place), other], { range: [-2, 2], includes });
      return [
        {
          ...{ ...subject, seat: biased, stage: "solo" as const, against: "equal priorities" },
          ...weigh(`${biased}/0`, evenTilt),
        },
        ...listSeats(results).map((seat) => ({
          ...{ ...subject, seat, stage: "final" as const, against: reflection ? "last revision" : "solo" },
          ...weigh(`${seat}/${rounds}`, tiltAt(reflection ? `${seat}/reflection` : `${seat}/0`)),
        })),
      ];
    }),
  );
}

/** Who moved toward whom? Both distances are to the mean of the others' solos, so noise alone gives 0. */
export function claimPull(results: BatchResults): Claim[] {
  const { rounds } = results.snapshot.protocol;
  return judge(
    listSeats(results).map((seat) => {
      const other = listOthers(results, seat).map((one): Place => `${one}/0`);
      return {
        ...{ question: "pull", outcome: "distance", seat },
        ...weighPaired(results, results.debates, [
          measureDistance(`${seat}/0`, other),
          measureDistance(`${seat}/${rounds}`, other),
        ]),
      };
    }),
  );
}
