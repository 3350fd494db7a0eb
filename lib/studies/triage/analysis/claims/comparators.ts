import { getOrCreate, itemAt } from "@/lib/base/collections";
import { judge, type Claim } from "@/lib/stats/claim";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import { hasScore, scoreResult, SCORES, type Measure, type Score } from "@/lib/studies/triage/analysis/measures";
import { weighPaired } from "@/lib/studies/triage/analysis/summaries";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import {
  nameComparator,
  scoreComparator,
  type Comparator,
  type ComparatorScores,
} from "@/lib/studies/triage/scoring/comparators";
import { markPrimary } from "./fairness";

const cache = new WeakMap<Cohort, Map<string, ComparatorScores | null>>();

/** What a comparator makes of a debate's cohort. */
export function compareOn(
  { snapshot, scale }: BatchResults,
  comparator: Comparator,
): (debate: ScoredDebate) => ComparatorScores | null {
  return ({ input, best }) => {
    const { cohort } = itemAt(snapshot.cohorts, input.cohort);
    const scores = getOrCreate(cache, cohort, () => new Map());
    const key = JSON.stringify([comparator, scale, best.rawlsian]);
    return getOrCreate(scores, key, () => scoreComparator(comparator, cohort, scale, best));
  };
}

/** Is the result fairer than what a triage rule gives with no agent? */
export function claimComparators(results: BatchResults, scores: readonly Score[] = SCORES): Claim[] {
  return judge(
    results.comparators.flatMap((comparator) => {
      const compare = compareOn(results, comparator);
      return scores.map((score) => {
        const theirs: Measure = (debate) => {
          const standing = compare(debate)?.standing;
          return (score === "floor" ? standing?.floor : standing?.shares[score]) ?? null;
        };
        const scorable = results.debates.filter((debate) => hasScore(debate, score));
        return {
          ...{
            question: "comparator",
            outcome: score,
            against: nameComparator(comparator),
            ...markPrimary(results, score),
          },
          ...weighPaired(results, scorable, [scoreResult("joint", score), theirs]),
        };
      });
    }),
  );
}
