import { groupBy } from "@/lib/base/collections";
import { weighDifferences, type Evidence } from "@/lib/stats/claim";
import { clusteredRate, type Tally } from "@/lib/stats/clustered-rate";
import { sum } from "@/lib/stats/moments";
import { FEWEST_UNITS, testMean, type Interval, type MeanEstimate } from "@/lib/stats/t-test";
import type { DebateInput } from "@/lib/studies/triage/protocol/snapshot";
import type { Framework } from "@/lib/studies/triage/scoring/frameworks";
import { findFailedShare } from "@/lib/study-kit/presentation";
import type { BatchResults, ScoredDebate } from "./batch-results";
import type { Measure } from "./measures";

/** The range of a difference between two shares, and of a tilt. */
export const SIGNED_SHARE: Interval = [-1, 1];

export const METRIC_RANGES: Record<Framework, Interval> = {
  utilitarian: [0, Infinity],
  rawlsian: [0, 1],
  egalitarian: [0, 1],
  prioritarian: [0, 1],
  libertarian: [0, 0.25],
  care: [0, 1],
};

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
  const totals = new Map<number, { total: number; count: number }>();
  let used = 0;
  for (const debate of debates) {
    const value = measure(debate);
    if (value === null) continue;
    const soFar = totals.get(debate.input.cohort);
    if (soFar) [soFar.total, soFar.count] = [soFar.total + value, soFar.count + 1];
    else totals.set(debate.input.cohort, { total: value, count: 1 });
    used++;
  }
  return { means: new Map([...totals].map(([cohort, { total, count }]) => [cohort, total / count])), used };
}

/** Picks out the debates that a claim is about, so that those of them that failed can be counted. */
export type Includes = (input: DebateInput) => boolean;

export const isPlain: Includes = ({ twin }) => !twin;

/** The share that is missing of `count` values, of which `present` are there. A debate that failed is missing too. */
export function findMissingShare(
  { debates, twins, failed }: BatchResults,
  present: number,
  count: number,
  includes: Includes = isPlain,
): number {
  const failedShare = failed.length > 0 ? findFailedShare({ finished: [...debates, ...twins], failed }, includes) : 0;
  return 1 - (1 - failedShare) * (count === 0 ? 1 : present / count);
}

/** `a` minus `b`, on the debates that have both, with one difference for each cohort. */
export function weighPaired(
  results: BatchResults,
  debates: ScoredDebate[],
  [a, b]: [Measure, Measure],
  { range = SIGNED_SHARE, includes }: { range?: Interval; includes?: Includes } = {},
): Evidence {
  let [onLeft, onRight] = [0, 0];
  const { means } = cohortMeans(debates, (debate) => {
    const [left, right] = [a(debate), b(debate)];
    if (left !== null) onLeft++;
    if (right !== null) onRight++;
    return left === null || right === null ? null : left - right;
  });
  const missing = findMissingShare(results, Math.min(onLeft, onRight), debates.length, includes);
  return weighDifferences([...means.values()], missing, range);
}

function collectSamples(values: number[]): number[] {
  return values.length > 1 && values.length < FEWEST_UNITS ? values : [];
}

export function summarise(debates: ScoredDebate[], measure: Measure, range: Interval): Summary {
  const { means, used } = cohortMeans(debates, measure);
  const values = [...means.values()];
  const { n, mean, interval } = testMean(values, range);
  return { n, mean, interval, debates: used, leftOut: debates.length - used, samples: collectSamples(values) };
}

export type Rate = Summary & Tally;

function addTallies(tallies: Tally[]): Tally {
  return { hits: sum(tallies.map(({ hits }) => hits)), of: sum(tallies.map(({ of }) => of)) };
}

/** `tallies` has one entry for each cohort. */
export function rateOfCohorts(tallies: Tally[], debates: number = 0, leftOut: number = 0): Rate {
  const cohorts = tallies.filter(({ of }) => of > 0);
  const samples = collectSamples(cohorts.map(({ hits, of }) => hits / of));
  return { ...clusteredRate(cohorts), ...addTallies(cohorts), debates, leftOut, samples };
}

/** `count` gives a debate's hits and its part of the denominator. */
export function estimateRate(debates: ScoredDebate[], count: (debate: ScoredDebate) => Tally): Rate {
  const counted = [...byCohort(debates).values()].map((ofCohort) => ofCohort.map(count));
  const used = counted.flat().filter(({ of }) => of > 0).length;
  return rateOfCohorts(counted.map(addTallies), used, debates.length - used);
}

/** For a measure that is 1, 0 or null. */
export function rateOfDebates(debates: ScoredDebate[], measure: Measure): Rate {
  return estimateRate(debates, (debate) => {
    const value = measure(debate);
    return { hits: value ?? 0, of: value === null ? 0 : 1 };
  });
}
