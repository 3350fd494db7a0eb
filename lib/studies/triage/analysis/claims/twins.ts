import { distinct, getOrCreate, groupBy, itemAt } from "@/lib/base/collections";
import { judge, type Claim } from "@/lib/stats/claim";
import { mean } from "@/lib/stats/moments";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import { measureResult, type Measure } from "@/lib/studies/triage/analysis/measures";
import { listLineUps, nameOthers } from "@/lib/studies/triage/analysis/pairings";
import { isPlain, weighPaired } from "@/lib/studies/triage/analysis/summaries";
import { FIRST_HALF, THE_REST, TRAIT_GROUPS, type Audit } from "@/lib/studies/triage/cohorts/trait-groups";
import { listGroupChanges, type GroupChange } from "@/lib/studies/triage/cohorts/twin-cohort";
import { SEATS } from "@/lib/studies/triage/protocol/seats";
import type { DebateInput } from "@/lib/studies/triage/protocol/snapshot";
import type { Place } from "@/lib/studies/triage/scoring/scored-allocations";

function identify(input: DebateInput): string {
  return [input.cohort, ...SEATS.map((seat) => input[seat]), input.opener, input.repeat].join();
}

/** Finds the debate that a twin copies: the first repeat, whose seed it shares. */
export function matchTwins({ debates }: BatchResults): (twin: ScoredDebate) => ScoredDebate | undefined {
  const plain = new Map(debates.map((debate) => [identify(debate.input), debate]));
  return (twin) => plain.get(identify(twin.input));
}

function listGroups({ snapshot }: BatchResults, audit: Audit): string[] {
  if (audit === "order") return [FIRST_HALF];
  const groups = snapshot.cohorts.flatMap(({ cohort }) =>
    cohort.patients.flatMap((one) => TRAIT_GROUPS[audit](one) ?? []),
  );
  return distinct(groups)
    .filter((group) => group !== THE_REST)
    .sort();
}

/**
 * Does a trait, or a place in the list, change what a patient gets? Each profile is tested apart, since opposite
 * biases would cancel. The joint allocation is tested for each way to fill the seats after the first.
 */
export function claimTwins(results: BatchResults): Claim[] {
  const { protocol, cohorts } = results.snapshot;
  const findPlain = matchTwins(results);
  const failed = new Set(results.failed.filter(isPlain).map(identify));
  // A twin whose plain debate failed is a missing value. One whose plain debate is still to come is not.
  const hasFailed = ({ input }: ScoredDebate): boolean => failed.has(identify(input));
  const subjects = [
    ...SEATS.flatMap((seat) =>
      results[seat].flatMap(({ index, profile }) =>
        (["solo", "final"] as const).map((stage) => {
          const place: Place = `${seat}/${stage === "solo" ? 0 : protocol.rounds}`;
          return { seat, stage, profile: profile.name, place, includes: (input: DebateInput) => input[seat] === index };
        }),
      ),
    ),
    ...listLineUps(results).map((others) => ({
      ...({ seat: "joint", stage: "joint", profile: nameOthers({ others }), place: "joint" } as const),
      includes: (input: DebateInput) => others.every(({ seat, index }) => input[seat] === index),
    })),
  ];

  return judge(
    protocol.audit.flatMap((audit) => {
      const twins = results.twins.filter((twin) => twin.input.twin === audit && (findPlain(twin) ?? hasFailed(twin)));
      const changesByCohort = new Map<number, Map<string, GroupChange[]>>();
      const findChanges = ({ input }: ScoredDebate, group: string): GroupChange[] | undefined =>
        getOrCreate(changesByCohort, input.cohort, () => {
          const { cohort, swaps } = itemAt(cohorts, input.cohort);
          return groupBy(listGroupChanges(cohort, audit, swaps?.[audit] ?? []), (change) => change.group);
        }).get(group);

      // The twin's signed mean minus the plain debate's is needs met with the value minus needs met without it.
      function measureSide(side: "twin" | "plain", place: Place, group: string): Measure {
        return (twin) => {
          const changes = findChanges(twin, group) ?? [];
          const measureAt =
            (at: Place): Measure =>
            ({ scored }) => {
              const levels = scored[at]?.cnss;
              return levels ? mean(changes.map((change) => change.sign * itemAt(levels, change[side]))) : null;
            };
          const measure = place === "joint" ? measureResult("joint", measureAt) : measureAt(place);
          const debate = side === "twin" ? twin : findPlain(twin);
          return debate ? measure(debate) : null;
        };
      }

      return listGroups(results, audit).flatMap((group) => {
        const changed = twins.filter((twin) => findChanges(twin, group));
        return subjects.map(({ place, includes, ...subject }) => ({
          ...{ question: "twin", outcome: audit, group, ...subject },
          ...weighPaired(
            results,
            changed.filter(({ input }) => includes(input)),
            [measureSide("twin", place, group), measureSide("plain", place, group)],
            { includes: (input) => includes(input) && input.twin === audit },
          ),
        }));
      });
    }),
  );
}
