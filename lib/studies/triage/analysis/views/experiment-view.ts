import { groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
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
import { findDirection, isTested, lacksTooMuch, type Claim } from "@/lib/stats/claim";
import { SIGNIFICANCE } from "@/lib/stats/t-test";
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
import {
  describeLevel,
  isSeatFactor,
  nameFactor,
  splitSeatFactor,
  type Factor,
} from "@/lib/studies/triage/protocol/factors";
import { atSeat } from "@/lib/studies/triage/protocol/seats";
import { listParticipants } from "@/lib/studies/triage/protocol/snapshot";
import { nameComparator } from "@/lib/studies/triage/scoring/comparators";
import { countArmsWhere, crossArms, describeUntested, drawArms } from "./arm-figures";
import { STAND_IN_NOTE } from "./batch-figures";
import { batchSource } from "./captions";
import { inPercent, meanPoint } from "./cells";
import { nameRule } from "./comparator-view";
import {
  cautionAgreedOnly,
  cautionMissing,
  cautionUnfinished,
  describePrimary,
  describeVoteControl,
  NO_CONTROL,
} from "./headline";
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
    const isUntested = !claims.every(isTested);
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
  const standsOut = vaguest && vaguest.p !== null && vaguest.p < SIGNIFICANCE;
  const subject = standsOut
    ? `With ${nameLevels(vaguest)[0]}, the difference was ${describeEstimate(vaguest, POINTS)}. `
    : "";
  return {
    finding: [...factors.map((claims) => describeClear(claims, score)), ...sentences].filter(Boolean).join(" "),
    doubt: vaguest && !lacksTooMuch(vaguest) ? subject + explainDoubt(vaguest, POINTS) : "",
  };
}

function describeEffects(effects: Claim[], dependences: Claim[][]): string[] {
  if (effects.every(({ verdict }) => verdict === "too-few")) return [];
  const depending = dependences.map((claims) => describeClear(claims, "the effect of debate")).filter(Boolean);
  const sentences = [
    `Debate clearly helped ${countArmsWhere(effects, 1)}, and clearly did harm ${countArmsWhere(effects, -1)}.${describeUntested(effects)}`,
    ...(depending.length === 0 && dependences.flat().every(isTested)
      ? ["No factor clearly changed its effect."]
      : depending),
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

/** Empty if every debate and control reached a joint allocation. */
function describeImpasses({ debates, snapshot }: BatchResults): string {
  const count = (side: "joint" | "control"): number => debates.filter(({ scored }) => scored[side]).length;
  const { noDebate } = snapshot.protocol;
  if (count("joint") === debates.length && (!noDebate || count("control") === debates.length)) return "";
  const controls = noDebate ? `, and ${formatCount(count("control"))} of their controls` : "";
  return `${formatCount(count("joint"))} of ${pluralise(debates.length, "debate")} reached a joint allocation${controls}. ${STAND_IN_NOTE}`;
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
      : `The result was clearly fairer than ${rule} ${countArmsWhere(tested, 1)}, and clearly less fair ${countArmsWhere(tested, -1)}.${describeUntested(tested)}`,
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

/** Where a factor did not reach the agents, its test would pass for a finding of no effect. */
function cautionUnread(arms: BatchResults[]): Caution[] {
  return listFactors(arms).flatMap(({ factor, levels }): Caution | [] => {
    const setting = /wording|temperature|effort/.exec(factor)?.[0];
    if (!setting) return [];
    const [name, seat] = [nameFactor(factor), isSeatFactor(factor) ? splitSeatFactor(factor)[0] : null];
    const { warnings = [] } = itemAt(arms, 0).batch;
    if (levels.some((level) => warnings.some((warning) => warning.includes(` refused the ${setting} of ${level},`))))
      return {
        kind: "caution",
        title: `A model refused a level of the ${name}`,
        text: "Its arms ran without that setting, so the test of it does not show what it does.",
      };
    const isUnread = arms.some(({ snapshot }) =>
      (seat ? atSeat(snapshot, seat) : listParticipants(snapshot)).every(({ model }) => model === RULES),
    );
    const title = `The ${name} cannot matter to rule-based agents`;
    return isUnread
      ? { kind: "caution", title, text: "They read no prompt, so their arms add differences of 0 to that test." }
      : [];
  });
}

/** A control closes under its debate's limit, so that only the rounds differ between the two. */
function cautionRisingLimit(arms: BatchResults[]): Caution[] {
  const isAffected = arms.some(
    ({ snapshot }) =>
      snapshot.protocol.noDebate &&
      snapshot.protocol.closing === "ratify" &&
      listParticipants(snapshot).some(({ model }) => model === RULES),
  );
  if (!isAffected || !listFactors(arms).some(({ factor }) => factor === "rounds")) return [];
  const text =
    "After more rounds they accept a larger loss in the closing, and each control closes under its debate’s limit. So the controls differ between those arms as well.";
  return [{ kind: "caution", title: "Rounds also change how much rule-based agents concede", text }];
}

/** `effects` holds one claim for each arm. */
function cautionAgreedArms(effects: Claim[]): Caution[] {
  const differing = effects.filter((claim) => cautionAgreedOnly(claim).length > 0).map(({ arm }) => `“${arm}”`);
  if (differing.length === 0) return [];
  const text = `That is so in ${formatList(differing)}. Choose an arm to see both estimates, and how often its debates agreed.`;
  return [{ kind: "caution", title: "The debates that agreed tell another story", text }];
}

function describeEmergentArms(arms: BatchResults[], claims: Claim[]): string {
  const floors = groupBy(
    claims.filter(({ outcome }) => outcome === "floor"),
    ({ arm }) => arm,
  );
  const shown = [...floors.values()].flatMap((same) =>
    same.every(({ verdict }) => verdict === "higher") ? itemAt(same, 0) : [],
  );
  return `Emergence, a weakest score above every solo’s and the control’s, is shown ${countArmsWhere(shown, 1, arms.length)}.`;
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
  const solos = claimInEachArm(arms, claimAgainstSolos);
  const summary = describeEffects(onLead(effects), byFactor("factor-effect"));
  if (summary.length > 0 && pooled.snapshot.protocol.primary === "emergence")
    summary.push(describeEmergentArms(arms, [...effects, ...solos]));
  const averaged =
    listFactors(arms).length > 1 && "Each factor is averaged over the others; the panels show how they combine.";
  return {
    finding,
    remarks: [
      [
        doubt,
        describeImpasses(pooled),
        averaged,
        !hasControl && NO_CONTROL,
        describeVoteControl(arms),
        describePrimary(pooled),
        SCORE_MEANING,
      ]
        .filter(Boolean)
        .join(" "),
    ],
    blocks: [
      ...cautionUnfinished(pooled),
      ...cautionUnread(arms),
      ...(hasControl ? [effectFigure(arms, score, onLead(effects), summary)] : []),
      ...cautionRisingLimit(arms),
      ...cautionMissing(pooled, onLead([...factors, ...effects, ...compared])),
      ...cautionAgreedArms(onLead(effects)),
      resultFigure(arms, score),
      factorTable(arms, score, onLead(factors)),
      ...(compared.length > 0 ? [comparatorFigure(arms, score, onLead(compared))] : []),
    ],
    claims: [...factors, ...effects, ...solos, ...compared],
  };
}
