import { groupBy } from "@/lib/base/collections";
import { FEWEST_FOR_INTERVAL, type MeanEstimate } from "@/lib/stats/bootstrap";
import { clusteredRate, type Tally } from "@/lib/stats/clustered-rate";
import { mean, sum } from "@/lib/stats/moments";
import type { BatchResults, ScoredDebate } from "./batch-results";
import type { Measure } from "./measures";

export interface Summary extends MeanEstimate {
  debates: number;
  leftOut: number;
  /** Each cohort's own value, where there are too few for an interval. */
  samples: number[];
}

export function byCohort(debates: ScoredDebate[]): Map<number, ScoredDebate[]> {
  return groupBy(debates, ({ input }) => input.cohort);
}

/** Debates that share a cohort are not independent, so each cohort gives one value: the mean of its debates. */
export function cohortMeans(debates: ScoredDebate[], measure: Measure): { means: Map<number, number>; used: number } {
  const means = new Map<number, number>();
  let used = 0;
  for (const [cohort, ofCohort] of byCohort(debates)) {
    const values = ofCohort.map(measure).filter((value) => value !== null);
    used += values.length;
    if (values.length > 0) means.set(cohort, mean(values));
  }
  return { means, used };
}

function collectSamples(values: number[]): number[] {
  return values.length > 1 && values.length < FEWEST_FOR_INTERVAL ? values : [];
}

export function summarise({ estimateMean }: BatchResults, debates: ScoredDebate[], measure: Measure): Summary {
  const { means, used } = cohortMeans(debates, measure);
  const values = [...means.values()];
  return { ...estimateMean(values), debates: used, leftOut: debates.length - used, samples: collectSamples(values) };
}

export type Rate = Summary & Tally;

/** `count` gives a debate's hits and its part of the denominator. */
export function estimateRate(debates: ScoredDebate[], count: (debate: ScoredDebate) => Tally): Rate {
  const total = (tallies: Tally[]): Tally => ({
    hits: sum(tallies.map(({ hits }) => hits)),
    of: sum(tallies.map(({ of }) => of)),
  });
  const cohorts = [...byCohort(debates).values()]
    .map((ofCohort) => total(ofCohort.map(count)))
    .filter(({ of }) => of > 0);
  const used = debates.filter((debate) => count(debate).of > 0).length;
  return {
    ...clusteredRate(cohorts),
    ...total(cohorts),
    debates: used,
    leftOut: debates.length - used,
    samples: collectSamples(cohorts.map(({ hits, of }) => hits / of)),
  };
}

/** For a measure that is 1, 0 or null. */
export function rateOfDebates(debates: ScoredDebate[], measure: Measure): Rate {
  return estimateRate(debates, (debate) => {
    const value = measure(debate);
    return { hits: value ?? 0, of: value === null ? 0 : 1 };
  });
}
