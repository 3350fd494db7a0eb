import { itemAt } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import { describeEstimate, describeSize, explainDoubt } from "@/lib/figures/claim-words";
import type { PanelFigure } from "@/lib/figures/figure";
import type { View } from "@/lib/figures/view";
import { RULES } from "@/lib/models/model-name";
import { findDirection, lacksTooMuch, type Claim } from "@/lib/stats/claim";
import { OUTCOME_NAMES, OUTCOMES } from "@/lib/studies/veil/group";
import {
  describeBatchSource,
  estimateShare,
  groupByArm,
  groupsHref,
  PERCENT_TICKS,
  WILSON_NOTE,
  type VeilBatch,
} from "./captions";
import { countOutcomes } from "./outcome-tests";
import { claimBetweenArms, claimsTable, GROUP_POINTS, nameOutcome, pickLeadClaim } from "./veil-claims";

function describeArms(subject: string, lead: Claim): string {
  const share = `the share of “${nameOutcome(lead).toLowerCase()}” in “${lead.arm}”`;
  if (findDirection(lead) !== 0)
    return `${subject} reached different outcomes: ${share} was ${describeSize(lead, `${lead.verdict} than in ${lead.against}`, GROUP_POINTS)}.`;
  const doubt = explainDoubt(lead, GROUP_POINTS);
  if (lead.verdict === "too-few") return `${subject} have too few groups to be compared. ${doubt}`;
  return `${subject} ${lacksTooMuch(lead) ? "get no verdict" : "cannot be told apart by their outcomes"}: the widest gap is ${describeEstimate(lead, GROUP_POINTS)}, for ${share}. ${doubt}`;
}

export function armsView(batch: VeilBatch): View {
  const { varied } = batch.snapshot;
  const arms = groupByArm(batch).filter(({ groups }) => groups.length > 0);
  if (arms.length < 2) {
    const finding =
      varied.length === 0
        ? "This batch has one arm, so there is nothing to compare."
        : "Fewer than two arms have a finished group.";
    return { finding, remarks: ["Arms come from choosing several models, languages or personas."], blocks: [] };
  }
  const claims = claimBetweenArms(batch);
  const reached = [...OUTCOMES.entries()].filter(([index]) => itemAt(countOutcomes(batch.finished), index) > 0);
  const figure: PanelFigure = {
    kind: "dots",
    id: "arms",
    title: "Each outcome, by arm",
    categoryTitle: "Arm",
    categories: arms.map(({ name }) => name),
    unit: "groups",
    series: [{ id: "ours", label: "This batch", role: "aligned", hollow: false, lane: 0 }],
    panels: reached.map(([index, outcome]) => ({
      ...{
        id: outcome,
        title: OUTCOME_NAMES[outcome],
        subtitle: "",
        meaning: "",
        axisTitle: "Share of groups (%)",
        decimals: 0,
        ticks: PERCENT_TICKS,
      },
      points: arms.map((arm, category) => ({
        series: "ours",
        category,
        ...estimateShare(itemAt(countOutcomes(arm.groups), index), arm.groups.length),
        href: groupsHref(batch, arm, outcome),
      })),
    })),
    notes: [WILSON_NOTE],
    source: describeBatchSource(batch),
  };
  const isByChance = arms.filter(({ pool }) => pool.includes(RULES)).length > 1;
  return {
    finding: describeArms(
      `The ${arms.length} arms, which differ in ${formatList(varied)},`,
      pickLeadClaim(batch, claims),
    ),
    remarks: isByChance
      ? ["Rule-based agents have no language and no persona, so their arms differ by chance alone."]
      : [],
    blocks: [figure, claimsTable(batch, claims, "arm-tests", "The arms, tested")],
    claims,
  };
}
