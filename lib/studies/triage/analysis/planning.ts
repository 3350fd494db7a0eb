import { itemAt, sortedBy } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { sum } from "@/lib/stats/moments";
import type { Claim } from "@/lib/stats/claim";
import { findSpread, planSampleSize } from "@/lib/stats/sample-size";
import { FEWEST_UNITS, type Interval } from "@/lib/stats/t-test";
import { SEATS } from "@/lib/studies/triage/protocol/debate";
import { countArms, FACTORS, nameFactor } from "@/lib/studies/triage/protocol/factors";
import type { TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { toScore } from "./claims/fairness";
import { SCORES } from "./measures";

export interface Plan {
  /** What is to be detected, for use inside a sentence. */
  subject: string;
  cohorts: number;
  /** The 95% interval of the cohorts that are needed. */
  interval: Interval;
  /** The earlier batch's cohorts, on which the spread was measured. */
  measuredOn: number;
}

interface Target {
  subject: string;
  /** The size of the family that Holm's adjustment will cover. */
  tests: number;
  isSource(claim: Claim): boolean;
}

function listTargets({ vary = {}, primary, noDebate }: TriageSpec): Target[] {
  const arms = countArms(vary);
  const inEach = arms > 1 ? " in an arm" : "";
  const factors = FACTORS.filter((factor) => (vary[factor]?.length ?? 0) > 1);
  const outcomes = primary ? 1 : SCORES.length;
  const comparisons = sum(factors.map((factor) => (vary[factor]?.length ?? 1) - 1));
  return [
    noDebate
      ? {
          subject: `an effect of debate${inEach}`,
          // Without a primary outcome, agreement is in the family too.
          tests: arms * (primary ? 1 : outcomes + 1),
          isSource: ({ question }) => question === "debate-effect",
        }
      : {
          subject: `a difference from a solo${inEach}`,
          tests: arms * outcomes * SEATS.length,
          isSource: ({ question }) => question === "against-solo",
        },
    ...factors.map((factor) => ({
      subject: `an effect of the ${nameFactor(factor)}`,
      tests: comparisons * outcomes * (noDebate ? 2 : 1),
      isSource: (claim: Claim) => claim.question === "factor" && claim.factor === factor,
    })),
  ];
}

/** For each of a study's main tests that an earlier batch also made, the cohorts that detect `effect`, a share. */
export function planCohorts(spec: TriageSpec, earlier: Claim[], effect: number): Plan[] {
  const outcome = toScore(spec.primary);
  const plans = listTargets(spec).flatMap(({ subject, tests, isSource }): Plan | [] => {
    const sources = earlier.filter((claim) => claim.outcome === outcome && isSource(claim) && claim.interval);
    if (sources.length === 0) return [];
    // The noisiest arm or level sets the size, so that every one of them has the power.
    const noisiest = itemAt(
      sortedBy(sources, (claim) => -(findSpread(claim) ?? 0)),
      0,
    );
    const { units, interval } = planSampleSize(findSpread(noisiest) ?? 0, noisiest.cohorts, effect, tests);
    return { subject, cohorts: units, interval, measuredOn: noisiest.cohorts };
  });
  if (plans.length > 0) return plans;
  const lacksControl = earlier.some(({ verdict }) => verdict === "not-tested") && spec.noDebate;
  throw InputError.at(
    "batch",
    lacksControl
      ? "That batch had no no-debate control, so it cannot say how much the effect of debate varies. Run a pilot."
      : `That batch has results on fewer than ${FEWEST_UNITS} cohorts, which is too few to plan from. Run a pilot.`,
  );
}
