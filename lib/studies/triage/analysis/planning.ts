import { distinct, itemAt, sortedBy } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { formatList } from "@/lib/base/wording";
import { canonicalModel } from "@/lib/models/model-name";
import { sum } from "@/lib/stats/moments";
import { lacksTooMuch, type Claim } from "@/lib/stats/claim";
import { findSpread, planSampleSize } from "@/lib/stats/sample-size";
import { FEWEST_UNITS, type Interval } from "@/lib/stats/t-test";
import { listArmSpecs } from "@/lib/studies/triage/protocol/arm-specs";
import { countArms, FACTORS, nameFactor } from "@/lib/studies/triage/protocol/factors";
import { countOpeners, countPairings } from "@/lib/studies/triage/protocol/plan-debates";
import { listSeats } from "@/lib/studies/triage/protocol/seats";
import { listArms, listParticipants, type TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import { listSeatSpecs, type TriageSpec } from "@/lib/studies/triage/protocol/spec";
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
  /** Why the earlier batch may understate the spread. */
  caution: string | null;
}

interface Target {
  subject: string;
  /** The size of the family that Holm's adjustment will cover. */
  tests: number;
  isSource(claim: Claim): boolean;
}

function listTargets(spec: TriageSpec): Target[] {
  const { vary = {}, primary, noDebate } = spec;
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
          tests: outcomes * sum(listArmSpecs(spec).map((arm) => listSeatSpecs(arm.spec).length)),
          isSource: ({ question }) => question === "against-solo",
        },
    ...factors.map((factor) => ({
      subject: `an effect of the ${nameFactor(factor)}`,
      tests: comparisons * outcomes * (noDebate ? 2 : 1),
      isSource: (claim: Claim) => claim.question === "factor" && claim.factor === factor,
    })),
  ];
}

/** The spread is that of a cohort's mean, so it depends on the models and on how many debates the mean is of. */
export function findUnlikeness(spec: TriageSpec, earlier: TriageSnapshot): string | null {
  const arms = listArmSpecs(spec).map((arm) => ({ ...arm.spec, seats: listSeatSpecs(arm.spec) }));
  const known = listArms(earlier).flatMap((arm) => listParticipants(arm).map(({ model }) => canonicalModel(model)));
  const untried = distinct(arms.flatMap(({ seats }) => seats.map(({ model }) => model))).filter(
    (model) => !known.includes(canonicalModel(model)),
  );
  const planned = Math.min(
    ...arms.map(({ seats, opener, repeats }) =>
      seats.reduce((count, { profiles }) => count * profiles.length, repeats * countOpeners(opener, seats.length)),
    ),
  );
  const ran = Math.min(
    ...listArms(earlier).map(
      (arm) => countPairings(arm) * arm.protocol.repeats * countOpeners(arm.protocol.opener, listSeats(arm).length),
    ),
  );
  const reasons = [
    untried.length > 0 && `did not run on ${formatList(untried, "or")}`,
    planned < ran && `averaged ${ran} debates on each cohort, where this design has ${planned}`,
  ].filter((reason) => reason !== false);
  return reasons.length > 0
    ? `That batch ${formatList(reasons)}, so far more cohorts may be needed. A pilot of this design would tell.`
    : null;
}

/** For each of a study's main tests that an earlier batch also made, the cohorts that detect `effect`, a share. */
export function planCohorts(spec: TriageSpec, earlier: Claim[], effect: number, caution: string | null = null): Plan[] {
  const outcome = toScore(spec.primary);
  const plans = listTargets(spec).flatMap(({ subject, tests, isSource }): Plan | [] => {
    const sources = earlier.filter((claim) => claim.outcome === outcome && isSource(claim));
    if (!sources.some(({ interval }) => interval)) return [];
    const thin = sources.find((claim) => !claim.interval || lacksTooMuch(claim));
    if (thin) {
      const where = thin.arm ? ` in the arm “${thin.arm}”` : "";
      throw InputError.at(
        "batch",
        `That batch lacks too many values${where}, and with such gaps no number of cohorts gives a verdict. Mend their cause first.`,
      );
    }
    // The noisiest arm or level sets the size, so that every one of them has the power.
    const noisiest = itemAt(
      sortedBy(sources, (claim) => -(findSpread(claim) ?? 0)),
      0,
    );
    const { units, interval } = planSampleSize(findSpread(noisiest) ?? 0, noisiest.cohorts, effect, tests);
    return { subject, cohorts: units, interval, measuredOn: noisiest.cohorts, caution };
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
