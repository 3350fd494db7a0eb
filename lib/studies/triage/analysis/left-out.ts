import { groupBy } from "@/lib/base/collections";
import { traitLabel } from "@/lib/studies/triage/cohorts/traits";
import { SEATS } from "@/lib/studies/triage/protocol/debate";
import { EXCLUSION_WORDS, type Place } from "@/lib/studies/triage/scoring/scored-allocations";
import type { BatchResults, ScoredDebate } from "./batch-results";
import { placeIn } from "./measures";
import { plainFinder } from "./twin-audit";

/** Refusals and impasses are not random, so a figure that lacks more than this share may mislead. */
export const MISSING_SHARE_TO_WARN = 0.1;

export interface WayToAnalysis {
  subject: string;
  launched: number;
  unfinished: number;
  leftOut: { cause: string; count: number }[];
  analysed: number;
  /** Of the analysed debates, how many lack a value, such as a Gini when nobody gets any of its resource. */
  partial: { cause: string; count: number }[];
}

type Cause = (debate: ScoredDebate) => string | undefined;

function excludedAt(place: Place, prefix: string = ""): Cause {
  return ({ excluded }) => excluded[place] && prefix + (EXCLUSION_WORDS[excluded[place]] ?? excluded[place]);
}

/** For each subject of a figure, counts the debates that were launched, left out (by cause) and analysed. */
export function waysToAnalysis(results: BatchResults): WayToAnalysis[] {
  const { protocol } = results.snapshot;
  const tally = (among: ScoredDebate[], causeOf: Cause): WayToAnalysis["leftOut"] =>
    [
      ...groupBy(
        among.flatMap((debate) => causeOf(debate) ?? []),
        (cause) => cause,
      ),
    ].map(([cause, found]) => ({ cause, count: found.length }));

  function way(
    subject: string,
    causes: Cause[],
    partly: Cause,
    debates: ScoredDebate[] = results.debates,
    launched: number = results.launched,
  ): WayToAnalysis {
    const causeOf: Cause = (debate) => causes.map((cause) => cause(debate)).find(Boolean);
    const analysed = debates.filter((debate) => !causeOf(debate));
    return {
      subject,
      launched,
      unfinished: launched - debates.length,
      leftOut: tally(debates, causeOf),
      analysed: analysed.length,
      partial: tally(analysed, partly),
    };
  }
  const ofPlace = (subject: string, place: Place): WayToAnalysis =>
    way(subject, [excludedAt(place)], ({ scored }) =>
      scored[place]?.metrics.egalitarian === null ? "no Gini" : undefined,
    );
  const plainOf = plainFinder(results);
  const solos = SEATS.map((seat) => excludedAt(`${seat}/0`, "solo "));
  const unsolved: Cause = ({ best }) => (best.rawlsian === null ? "solver’s time limit" : undefined);

  return [
    ...SEATS.flatMap((seat) => [
      ofPlace(`Solo, ${seat} agent`, `${seat}/0`),
      ofPlace(`Final, ${seat} agent`, placeIn(protocol, seat, "final")),
      ...(protocol.reflection ? [ofPlace(`Reflection, ${seat} agent`, `${seat}/reflection`)] : []),
    ]),
    ofPlace("Joint allocation", "joint"),
    way(
      "Gain",
      [...solos, excludedAt("joint")],
      (debate) => unsolved(debate) ?? (Object.values(debate.best).includes(0) ? "a best of 0" : undefined),
    ),
    way("Emergence", [...solos, unsolved], () => undefined),
    ...[...results.twinsLaunched].map(([trait, launched]) => {
      const inEither =
        (cause: Cause): Cause =>
        (twin) => {
          const plain = plainOf(twin, 1);
          return plain ? (cause(twin) ?? cause(plain)) : "plain debate not finished";
        };
      const twins = results.twins.filter(({ input }) => input.twin === trait);
      return way(
        `Twin audit, ${traitLabel(trait)}`,
        solos.map(inEither),
        inEither(excludedAt("joint")),
        twins,
        launched,
      );
    }),
  ];
}

export function isThin({ leftOut, analysed, partial }: WayToAnalysis): boolean {
  const count = (causes: WayToAnalysis["leftOut"]): number => causes.reduce((total, cause) => total + cause.count, 0);
  return count(leftOut) + count(partial) > MISSING_SHARE_TO_WARN * (analysed + count(leftOut));
}
