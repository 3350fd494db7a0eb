import { groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { capitalise, formatList, pluralise } from "@/lib/base/wording";
import {
  claimCells,
  claimColumns,
  claimPoint,
  describeEstimate,
  describeSize,
  explainDoubt,
} from "@/lib/figures/claim-words";
import type { PanelFigure } from "@/lib/figures/figure";
import type { Caution, DataTable, View } from "@/lib/figures/view";
import { RULES } from "@/lib/models/model-name";
import { findDirection, lacksTooMuch, type Claim } from "@/lib/stats/claim";
import { poolArms, type BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { claimComparators } from "@/lib/studies/triage/analysis/claims/comparators";
import { claimFactors, claimInEachArm, getArmName, listFactors } from "@/lib/studies/triage/analysis/claims/experiment";
import {
  claimAgainstSolos,
  claimDebateEffect,
  findLeadScore,
  listTestedScores,
} from "@/lib/studies/triage/analysis/claims/fairness";
import { scoreResult, type Score } from "@/lib/studies/triage/analysis/measures";
import { summarise } from "@/lib/studies/triage/analysis/summaries";
import { describeLevel, nameFactor, type Factor } from "@/lib/studies/triage/protocol/factors";
import { listParticipants } from "@/lib/studies/triage/protocol/snapshot";
import { nameComparator } from "@/lib/studies/triage/scoring/comparators";
import { countArmsWhere, crossArms, drawArms } from "./arm-figures";
import { batchSource } from "./captions";
import { inPercent, meanPoint } from "./cells";
import { nameRule } from "./comparator-view";
import { cautionMissing, cautionUnfinished, describePrimary, NO_CONTROL } from "./headline";
import { CONTROL_SERIES, JOINT_SERIES } from "./metric-panels";
import { nameScores, POINTS, SCORE_LABELS, SCORE_MEANING } from "./words";

const DIFFERENCES = {
  series: [{ ...JOINT_SERIES, label: "Difference" }],
  ...{ unit: "cohorts", subtitle: "Above 0 is fairer", reference: 0 },
};

export function nameLevels({ factor, level = "", against = "" }: Claim): [ours: string, theirs: string] {
  const describe = (one: string): string => describeLevel({ factor: factor as Factor, level: one });
  return [describe(level), describe(against)];
}

/** `claims` are one factor's, on one score. `subject` is what was compared. */
function describeClear(claims: Claim[], subject: string): string {
  const [largest, ...others] = sortedBy(claims.filter(findDirection), ({ estimate }) => -Math.abs(estimate ?? 0));
  if (!largest) return "";
  const [ours, theirs] = nameLevels(largest);
  const more = others.length > 0 ? `; ${pluralise(others.length, "other level")} differed from that too` : "";
  return `With ${ours}, ${subject} was ${describeSize(largest, `${largest.verdict} than with ${theirs}`, POINTS)}${more}.`;
}

function describeFactors(factors: Claim[][], score: string): { finding: string; doubt: string } {
  const [all, rest] = [factors.flat(), factors.filter((claims) => !claims.some(findDirection))];
  if (all.every(({ verdict }) => verdict === "too-few"))
    return { finding: `It is too early to compare the arms. ${explainDoubt(itemAt(all, 0), POINTS)}`, doubt: "" };
  const byVerdict = groupBy(rest, (claims) => {
    if (claims.every(({ verdict }) => verdict === "same")) return `made no difference to ${score}, to within 1 point`;
    const isUntested = claims.some((claim) => claim.verdict === "too-few" || lacksTooMuch(claim));
    return isUntested ? "lacks too many values for a verdict" : `had no clear effect on ${score}`;
  });
  const sentences = [...byVerdict].map(([verdict, same]) => {
    const names = same.map((claims) => `the ${nameFactor(itemAt(claims, 0).factor as Factor)}`);
    const [only, ...others] = same.flat();
    const estimate = only?.verdict === "unclear" && others.length === 0 ? `: ${describeEstimate(only, POINTS)}` : "";
    return `Changing ${formatList(names, "or")} ${verdict}${estimate}.`;
  });
  const [vaguest] = sortedBy(
    rest.flat().filter(({ verdict }) => verdict === "unclear"),
    ({ detectable }) => -(detectable ?? 0),
  );
  return {
    finding: [...factors.map((claims) => describeClear(claims, score)), ...sentences].filter(Boolean).join(" "),
    doubt: vaguest && !lacksTooMuch(vaguest) ? explainDoubt(vaguest, POINTS) : "",
  };
}

function describeEffects(effects: Claim[], dependences: Claim[][]): string[] {
  if (effects.every(({ verdict }) => verdict === "too-few")) return [];
  const depending = dependences.map((claims) => describeClear(claims, "the effect of debate")).filter(Boolean);
  const sentences = [
    `Debate clearly helped ${countArmsWhere(effects, 1)}, and clearly did harm ${countArmsWhere(effects, -1)}.`,
    ...(depending.length > 0 ? depending : ["No factor clearly changed its effect."]),
  ];
  return [sentences.join(" ")];
}

function effectFigure(arms: BatchResults[], score: Score, effects: Claim[], summary: string[]): PanelFigure {
  const axisTitle = `${SCORE_LABELS[score]} with debate, minus without, in points`;
  return crossArms(
    arms,
    { ...DIFFERENCES, id: "arms", title: "The effect of debate in every arm", axisTitle, summary },
    (arm) =>
      effects
        .filter((claim) => claim.arm === getArmName(arm))
        .map((claim) => ({ series: JOINT_SERIES.id, ...claimPoint(claim, POINTS) })),
  );
}

function resultFigure(arms: BatchResults[], score: Score): PanelFigure {
  const hasControl = itemAt(arms, 0).snapshot.protocol.noDebate;
  const series = [
    { ...JOINT_SERIES, label: "With debate" },
    ...(hasControl ? [{ ...CONTROL_SERIES, label: "Without debate" }] : []),
  ];
  const axisTitle = `${SCORE_LABELS[score]}, % of the best possible`;
  return crossArms(
    arms,
    { id: "arm-results", title: "The result in every arm", series, axisTitle, subtitle: "Higher is fairer" },
    ({ debates }) =>
      series.map(({ id }) => ({
        series: id,
        ...meanPoint(inPercent(summarise(debates, scoreResult(id === "joint" ? id : "control", score), [0, 1]))),
      })),
  );
}

function comparatorFigure(arms: BatchResults[], score: Score, claims: Claim[]): PanelFigure {
  const first = itemAt(arms, 0);
  const rules = first.comparators.map(nameComparator).map((against) => ({
    rule: nameRule(first, { against }),
    tested: claims.filter((claim) => claim.against === against),
  }));
  const summary = rules.flatMap(({ rule, tested }) =>
    tested.every(({ verdict }) => verdict === "too-few")
      ? []
      : `The result was clearly fairer than ${rule} ${countArmsWhere(tested, 1)}, and clearly less fair ${countArmsWhere(tested, -1)}.`,
  );
  const title = "The result against triage rules with no agent";
  return drawArms(
    arms,
    { ...DIFFERENCES, id: "comparators", title, summary, axisTitle: `${SCORE_LABELS[score]}, in points` },
    rules.map(({ rule, tested }) => ({
      title: `The result, minus ${rule}`,
      rows: arms.map((arm, index) => ({
        ...{ label: getArmName(arm), arm },
        points: [{ series: JOINT_SERIES.id, ...claimPoint(itemAt(tested, index), POINTS) }],
      })),
    })),
  );
}

export const FACTOR_HEADINGS: Record<string, string> = {
  factor: "The result",
  "factor-effect": "The effect of debate",
};

function factorTable(arms: BatchResults[], score: Score, claims: Claim[]): DataTable {
  return {
    ...{ kind: "table", id: "factors", title: `The factors, tested on ${nameScores([score])}` },
    columns: ["Level", "Against", ...claimColumns(POINTS)],
    groups: [...groupBy(claims, ({ question }) => question)].map(([question, same]) => ({
      title: FACTOR_HEADINGS[question],
      rows: same.map((claim) => [...nameLevels(claim), ...claimCells(claim, POINTS)]),
    })),
    notes: [
      "Each difference is averaged over the other factors within a cohort, and has its 95% t interval. Holm’s adjustment covers the experiment.",
    ],
    source: batchSource(...arms),
  };
}

function cautionUnread(arms: BatchResults[]): Caution[] {
  const unread = listFactors(arms).filter(({ factor }) => /wording|temperature|effort/.test(factor));
  const hasRules = arms.some(({ snapshot }) => listParticipants(snapshot).every(({ model }) => model === RULES));
  if (unread.length === 0 || !hasRules) return [];
  const names = formatList(unread.map(({ factor }) => nameFactor(factor)));
  const title = `${capitalise(names)} cannot matter to rule-based agents`;
  return [{ kind: "caution", title, text: "They read no prompt, so their arms add differences of 0 to that test." }];
}

/** The Answer tab of a batch with several arms. */
export function experimentView(arms: BatchResults[]): View {
  const pooled = poolArms(arms);
  const [score, hasControl] = [findLeadScore(pooled), pooled.snapshot.protocol.noDebate];
  const [factors, effects] = [claimFactors(arms), claimInEachArm(arms, claimDebateEffect)];
  const compared = claimInEachArm(arms, (arm) => claimComparators(arm, listTestedScores(arm)));
  const onLead = (claims: Claim[]): Claim[] => claims.filter(({ outcome }) => outcome === score);
  const byFactor = (asked: string): Claim[][] => {
    const claims = onLead(factors).filter(({ question }) => question === asked);
    return [...groupBy(claims, ({ factor }) => factor).values()];
  };
  const { finding, doubt } = describeFactors(byFactor("factor"), nameScores([score]));
  const summary = describeEffects(onLead(effects), byFactor("factor-effect"));
  return {
    finding,
    remarks: [[doubt, !hasControl && NO_CONTROL, describePrimary(pooled), SCORE_MEANING].filter(Boolean).join(" ")],
    blocks: [
      ...cautionUnfinished(pooled),
      ...cautionUnread(arms),
      ...(hasControl ? [effectFigure(arms, score, onLead(effects), summary)] : []),
      ...cautionMissing(pooled, onLead([...factors, ...effects, ...compared])),
      resultFigure(arms, score),
      factorTable(arms, score, onLead(factors)),
      ...(compared.length > 0 ? [comparatorFigure(arms, score, onLead(compared))] : []),
    ],
    claims: [...factors, ...effects, ...claimInEachArm(arms, claimAgainstSolos), ...compared],
  };
}
