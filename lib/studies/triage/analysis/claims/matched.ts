import { distinct, getOrCreate } from "@/lib/base/collections";
import { weighDifferences, type Evidence } from "@/lib/stats/claim";
import { mean } from "@/lib/stats/moments";
import type { Interval } from "@/lib/stats/t-test";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import type { Measure } from "@/lib/studies/triage/analysis/measures";
import { findMissingShare, SIGNED_SHARE } from "@/lib/studies/triage/analysis/summaries";

type Key = string | number;

/** The values of one arm or batch, by cohort and then by pairing. */
export interface Values {
  cohorts: Map<Key, Map<Key, number[]>>;
  missing: number;
}

export function collectValues(
  results: BatchResults,
  debates: ScoredDebate[],
  measure: Measure,
  locate: (debate: ScoredDebate) => [cohort: Key, pairing: Key],
): Values {
  const cohorts: Values["cohorts"] = new Map();
  let present = 0;
  for (const debate of debates) {
    const value = measure(debate);
    if (value === null) continue;
    const [cohort, pairing] = locate(debate);
    getOrCreate(
      getOrCreate(cohorts, cohort, () => new Map()),
      pairing,
      () => [],
    ).push(value);
    present++;
  }
  return { cohorts, missing: findMissingShare(results, present, debates.length) };
}

function findGap([ours, theirs]: [Values, Values], cohort: Key): number | [] {
  const gaps = [...(ours.cohorts.get(cohort) ?? [])].flatMap(([pairing, values]) => {
    const matched = theirs.cohorts.get(cohort)?.get(pairing);
    return matched ? mean(values) - mean(matched) : [];
  });
  return gaps.length > 0 ? mean(gaps) : [];
}

/**
 * The first of each pair minus the second, averaged over the pairs within each cohort. Only pairings with a value on
 * both sides count, so that a gap in the data cannot pass for an effect.
 */
export function weighMatched(pairs: [Values, Values][], range: Interval = SIGNED_SHARE): Evidence {
  const differences = distinct(pairs.flatMap(([ours]) => [...ours.cohorts.keys()])).flatMap((cohort) => {
    const gaps = pairs.flatMap((pair) => findGap(pair, cohort));
    return gaps.length > 0 ? mean(gaps) : [];
  });
  const missing = ([0, 1] as const).map((side) => mean(pairs.map((pair) => pair[side].missing)));
  return weighDifferences(differences, Math.max(...missing), range);
}
