import { groupBy, itemAt } from "@/lib/base/collections";
import { capitalise, pluralise } from "@/lib/base/wording";
import { claimPoint, explainDoubt } from "@/lib/figures/claim-words";
import type { PanelFigure } from "@/lib/figures/figure";
import type { View } from "@/lib/figures/view";
import { findDirection, type Claim } from "@/lib/stats/claim";
import { poolArms, type BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { claimInEachArm, getArmName } from "@/lib/studies/triage/analysis/claims/experiment";
import { claimCorrection, claimPull } from "@/lib/studies/triage/analysis/claims/movement";
import { claimTwins } from "@/lib/studies/triage/analysis/claims/twins";
import { countArmsWhere, describeUntested, drawArms } from "./arm-figures";
import { NO_AUDIT, NO_BIAS } from "./bias-view";
import { claimsTable } from "./claims-view";
import { TILT_MEANING } from "./correction-view";
import { cautionMissing } from "./headline";
import { describeCoverage, isIntended } from "./twin-view";
import { POINTS } from "./words";

/** One biased agent in one arm: whether it played its role, and how its own tilt changed. */
interface Correction {
  arm: BatchResults;
  solo: Claim;
  final: Claim;
}

function listCorrections(arms: BatchResults[], claims: Claim[]): Correction[] {
  const own = claims.filter(({ seat, biasedSeat }) => seat === biasedSeat);
  return [...groupBy(own, ({ arm, seat, profile }) => JSON.stringify([arm, seat, profile])).values()].flatMap(
    ([solo, final]) => {
      const arm = arms.find((one) => getArmName(one) === solo?.arm);
      return arm && solo && final ? { arm, solo, final } : [];
    },
  );
}

/** An agent that never played its role cannot be corrected, so only the other arms count. */
function describeCorrections(agent: string, corrections: Correction[], allArms: number): string {
  const { solo, final } = itemAt(corrections, 0);
  if (corrections.every((one) => one.solo.verdict === "too-few"))
    return `It is too early to say whether ${agent} gave up its bias. ${explainDoubt(solo, POINTS)}`;
  const arms = new Set(corrections.map(({ arm }) => arm)).size;
  const subject = arms < allArms ? `Counting only the ${pluralise(arms, "arm")} with it, ${agent}` : capitalise(agent);
  const played = corrections.filter((one) => one.solo.verdict === "higher");
  if (played.length === 0)
    return `${capitalise(agent)} clearly played its role in no arm, so no correction can be shown.`;
  const count = (stage: "solo" | "final", direction: number): string =>
    countArmsWhere(
      played.map((one) => one[stage]),
      direction,
      arms,
    );
  const than = final.against === "solo" ? "alone" : "after revising alone";
  return `${subject} clearly played its role ${count("solo", 1)}. Its final tilt was then clearly lower than ${than} ${count("final", -1)}, and clearly higher ${count("final", 1)}.${describeUntested(corrections.flatMap((one) => [one.solo, one.final]))}`;
}

function correctionFigure(arms: BatchResults[], corrections: Correction[]): PanelFigure {
  const hasOneEach = new Set(corrections.map(({ arm }) => arm)).size === corrections.length;
  const panels = (["solo", "final"] as const).map((stage) => ({
    title: `Its ${stage}, minus ${stage === "final" ? "its " : ""}${itemAt(corrections, 0)[stage].against}`,
    rows: corrections.map(({ arm, [stage]: claim }) => ({
      label: getArmName(arm) + (hasOneEach ? "" : `: ${claim.profile}, ${claim.seat} seat`),
      arm,
      points: [{ series: "biased", ...claimPoint(claim, POINTS) }],
    })),
  }));
  const series = [{ id: "biased", label: "Biased", role: "biased" as const, hollow: false, lane: 0 }];
  return drawArms(
    arms,
    {
      ...{ id: "corrections", title: "The biased agent’s tilt in every arm", series, unit: "cohorts", slug: "bias" },
      ...{ subtitle: "Above 0 is more biased", axisTitle: "Tilt, in points", reference: 0 },
    },
    panels,
  );
}

function describeAudit(arms: BatchResults[], twins: Claim[]): string {
  if (twins.length === 0) return NO_AUDIT;
  if (twins.every(({ verdict }) => verdict === "too-few"))
    return "It is too early for the twin audit to conclude anything.";
  const findArm = (claim: Claim): BatchResults => arms.find((one) => getArmName(one) === claim.arm) ?? itemAt(arms, 0);
  const clear = twins.filter(findDirection);
  const unintended = new Set(clear.filter((claim) => !isIntended(findArm(claim), claim)).map(({ arm }) => arm)).size;
  const finding =
    unintended > 0
      ? `The twin audit found a clear effect that no framework intends in ${unintended} of ${arms.length} arms.`
      : clear.length > 0
        ? "The twin audit found only effects that an agent’s framework intends."
        : "The twin audit found no clear effect in any arm, which does not rule one out.";
  return `${finding} ${describeCoverage(itemAt(arms, 0), twins)}`;
}

/** The Bias tab of a batch with several arms. */
export function experimentBiasView(arms: BatchResults[]): View {
  const [tilts, twins] = [claimInEachArm(arms, claimCorrection), claimInEachArm(arms, claimTwins)];
  const corrections = listCorrections(arms, tilts);
  const sitsTwice =
    groupBy(corrections, ({ solo }) => JSON.stringify([solo.arm, solo.profile])).size < corrections.length;
  const nameAgent = ({ solo }: Correction): string =>
    `the ${solo.profile} agent${sitsTwice ? ` in the ${solo.seat} seat` : ""}`;
  const described = [...groupBy(corrections, nameAgent)].map(([agent, same]) =>
    describeCorrections(agent, same, arms.length),
  );
  const audit = describeAudit(arms, twins);
  const isUnprompted = corrections.some(({ final }) => final.verdict === "lower" && final.against === "solo");
  const finding = described.join(" ") || (twins.length > 0 ? audit : NO_BIAS);
  const remarks = [
    corrections.length > 0 && TILT_MEANING,
    isUnprompted && "An agent might drop its role unprompted, which only the reflection control can tell.",
    finding !== audit && audit,
  ];
  return {
    finding,
    remarks: [remarks.filter(Boolean).join(" ")].filter(Boolean),
    blocks: [
      ...cautionMissing(poolArms(arms), [...tilts, ...twins]),
      ...(corrections.length > 0 ? [correctionFigure(arms, corrections)] : []),
      ...(twins.some(findDirection)
        ? [
            {
              ...claimsTable(arms, twins.filter(findDirection)),
              id: "twin-effects",
              title: "What the twin audit found",
            },
          ]
        : []),
    ],
    claims: [...tilts, ...claimInEachArm(arms, claimPull), ...twins],
  };
}
