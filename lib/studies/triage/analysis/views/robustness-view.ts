import { groupBy, itemAt } from "@/lib/base/collections";
import { capitalise, formatList, pluralise } from "@/lib/base/wording";
import { makePanel, withOneAxis } from "@/lib/figures/axes";
import { claimCells, claimColumns, claimPoint } from "@/lib/figures/claim-words";
import { formatSigned } from "@/lib/figures/figure-table";
import type { View } from "@/lib/figures/view";
import { RULES } from "@/lib/models/model-name";
import { findDirection, judge, type ClaimResult } from "@/lib/stats/claim";
import { poolArms, type BatchResults, type ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import { findLevel, getArmName, listFactors } from "@/lib/studies/triage/analysis/claims/experiment";
import {
  claimAgainstSolos,
  claimDebateEffect,
  findLeadScore,
  weighResult,
} from "@/lib/studies/triage/analysis/claims/fairness";
import { isPlain, type Includes } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref, SEAT_FILTERS, type DebateFilters } from "@/lib/studies/triage/links";
import { describeLevel, type Factor } from "@/lib/studies/triage/protocol/factors";
import { isCommittee, SEATS } from "@/lib/studies/triage/protocol/seats";
import { listParticipants, type DebateInput } from "@/lib/studies/triage/protocol/snapshot";
import { batchSource, scopeFilters } from "./captions";
import { meanNotes } from "./cells";
import { JOINT_SERIES } from "./metric-panels";
import { nameScores, nameSeat, POINTS, SCORE_LABELS } from "./words";

/** The headline's comparison again, on another scale or on some of the debates. */
interface Check {
  /** For use inside a sentence. */
  name: string;
  debates: ScoredDebate[];
  filters?: DebateFilters;
  includes?: Includes;
  /** The set of alternatives that this is one of, in the plural. The effect's range is given over each set. */
  among?: string;
}

const SETS: Partial<Record<Factor, string>> = { wording: "wordings", order: "orders of patients" };

function checkArms(name: string, arms: BatchResults[], more: Pick<Check, "among" | "filters">): Check {
  const indexes = new Set(arms.map(({ snapshot }) => snapshot.arm?.index));
  const includes: Includes = (input) => isPlain(input) && indexes.has(input.arm);
  return { name, debates: arms.flatMap(({ debates }) => debates), includes, ...more };
}

/** Each arm, and where factors are crossed, each level. The openers are checked by who opened, as in any batch. */
function listArmChecks(arms: BatchResults[]): Check[] {
  const factors = arms.length > 1 ? listFactors(arms) : [];
  const [only, ...others] = factors;
  const levels = (others.length > 0 ? factors : []).flatMap(({ factor, levels }) =>
    (factor === "opener" ? [] : levels).map((level) => {
      const same = arms.filter((arm) => findLevel(arm, factor) === level);
      return checkArms(`with ${describeLevel({ factor, level })}`, same, { among: SETS[factor] });
    }),
  );
  const among = (only && others.length === 0 && SETS[only.factor]) || "arms";
  const each = (only ? arms : []).map((arm) =>
    checkArms(`in the arm “${getArmName(arm)}”`, [arm], { among, filters: { arm: getArmName(arm) } }),
  );
  return [...levels, ...each];
}

/** A twin has no control, so it can stand in only for a comparison with the solos. */
function listTwinChecks({ snapshot, twins }: BatchResults): Check[] {
  const debates = snapshot.protocol.noDebate ? [] : twins.filter(({ input }) => input.twin === "order");
  const includes: Includes = ({ twin }) => twin === "order";
  return debates.length > 0 ? [{ name: "in the reversed twins", debates, includes, filters: { twin: "order" } }] : [];
}

function variesSeats(arms: BatchResults[]): boolean {
  return arms.length > 1 && listFactors(arms).some(({ factor }) => factor === "seats");
}

function listChecks(arms: BatchResults[]): Check[] {
  const results = poolArms(arms);
  const { debates } = results;
  const other = results.onOtherScale();
  const byOpener = groupBy(debates, ({ input }) => input.opener);
  const agreed = debates.filter(({ scored }) => scored.joint);
  return [
    ...(other ? [{ name: `on the ${other.scale} scale`, debates: other.debates }] : []),
    ...SEATS.filter((seat) => byOpener.size > 1 && byOpener.has(seat) && !variesSeats(arms)).map((seat) => ({
      name: `when the ${seat} agent ${arms.every(({ snapshot }) => snapshot.protocol.opener === "together") ? "leads the closing" : "opens"}`,
      debates: byOpener.get(seat) ?? [],
      among: "openers",
      includes: (input: DebateInput) => isPlain(input) && input.opener === seat,
    })),
    ...listArmChecks(arms),
    ...listTwinChecks(results),
    ...(agreed.length < debates.length
      ? [{ name: "on agreed debates alone", debates: agreed, filters: { having: "joint" } }]
      : []),
    ...SEATS.flatMap((seat) =>
      (results[seat].length > 1 && !variesSeats(arms) ? results[seat] : []).map(({ index, profile }) => ({
        name: isCommittee(results)
          ? `with ${profile.name} as ${seat} agent`
          : `${seat === "first" ? "with" : "against"} the ${profile.name} agent`,
        debates: debates.filter(({ input }) => input[seat] === index),
        includes: (input: DebateInput) => isPlain(input) && input[seat] === index,
        filters: { [SEAT_FILTERS[seat]]: profile.name },
      })),
    ),
  ];
}

type Checked = ClaimResult & Pick<Check, "name" | "filters" | "among">;

/** The range of the estimates over each set of alternatives, and whether their sign changes. */
function describeRanges(checks: Checked[]): string[] {
  const sets = groupBy(
    checks.filter(({ among, interval }) => among && interval),
    ({ among }) => among,
  );
  return [...sets].flatMap(([among, same]) => {
    const points = same.map(({ estimate }) => Number(((estimate ?? 0) * POINTS.factor).toFixed(POINTS.decimals)));
    const [low, high] = [Math.min(...points), Math.max(...points)];
    const isReversal = [1, -1].every((side) => same.some((check) => findDirection(check) === side));
    const sign = isReversal
      ? ", so its sign changes"
      : low < 0 && high > 0
        ? "; its sign changes, though that may be chance"
        : "";
    const range = `${formatSigned(low, POINTS.decimals)} to ${formatSigned(high, POINTS.decimals)} points`;
    return same.length > 1 ? `over the ${among} it runs from ${range}${sign}` : [];
  });
}

const MOST_NAMED = 4;

function describeChecks(subject: string, main: ClaimResult, checks: Checked[]): string {
  if (main.verdict === "too-few") return `${subject} has too few cohorts for an answer to check.`;
  const tested = checks.filter(({ verdict }) => verdict !== "too-few");
  if (tested.length === 0) return `${subject} has no check with enough cohorts.`;
  function where(holds: (check: Checked) => boolean): string {
    const names = tested.filter(holds).map(({ name }) => name);
    const rest = names.length - MOST_NAMED;
    return formatList(rest > 1 ? [...names.slice(0, MOST_NAMED), `in ${rest} more checks`] : names);
  }
  const direction = findDirection(main);
  if (direction === 0) {
    const shown = [1, -1].flatMap((side) => {
      const places = where((check) => findDirection(check) === side);
      return places ? `${side > 0 ? "a gain" : "a loss"} ${places}` : [];
    });
    return shown.length > 0
      ? `${subject} is not shown overall, but there is ${shown.join(", and ")}.`
      : `${subject} is not shown overall, nor in any of ${pluralise(tested.length, "check")}.`;
  }
  const held = tested.filter((check) => findDirection(check) === direction).length;
  const exceptions = Object.entries({
    reverses: where((check) => findDirection(check) === -direction),
    vanishes: where(({ verdict }) => verdict === "same"),
    "is unclear": where(({ verdict }) => verdict === "unclear"),
  }).flatMap(([verb, places]) => (places ? ` It ${verb} ${places}.` : []));
  return `${subject} is a ${direction > 0 ? "gain" : "loss"} that holds in ${held} of ${pluralise(tested.length, "check")}.${exceptions.join("")}`;
}

/** The headline's own claims; in an experiment, the same over all arms together. */
function listHeadlines(arms: BatchResults[]): (ClaimResult & { seat?: string })[] {
  const results = poolArms(arms);
  const ask = results.snapshot.protocol.noDebate ? claimDebateEffect : claimAgainstSolos;
  return ask(results).filter(({ outcome }) => outcome === findLeadScore(results));
}

function describeUntried(arms: BatchResults[]): string {
  const isRead = arms.some(({ snapshot }) => listParticipants(snapshot).some(({ model }) => model !== RULES));
  return isRead && !itemAt(arms, 0).snapshot.arm?.levels.some(({ factor }) => factor === "wording")
    ? " Only one wording was tried; “Compare several…” on the form tries more."
    : "";
}

export function robustnessView(arms: BatchResults[]): View {
  if (variesSeats(arms) && !itemAt(arms, 0).snapshot.protocol.noDebate) {
    const finding = "The committees have different solos, and the batch has no control, so choose an arm to check.";
    return { finding, remarks: [], blocks: [] };
  }
  const results = poolArms(arms);
  const [score, checks, source] = [findLeadScore(results), listChecks(arms), batchSource(...arms)];
  const headlines = listHeadlines(arms);
  const comparisons = headlines.map((main) => {
    const seat = SEATS.find((one) => one === main.seat);
    const checked = judge(
      checks.map(({ debates, includes, ...check }) => ({
        ...check,
        ...weighResult(results, debates, score, seat ?? "control", includes),
      })),
    );
    const subject = seat ? `The difference from ${nameSeat(results, seat)} alone` : "The effect of debate";
    const rows: Checked[] = [{ ...main, name: "every debate" }, ...checked];
    const ranges = describeRanges(checked).map((range) => `${capitalise(range)}.`);
    const named = headlines.length > 1 && ranges.length > 0 ? [`${subject}:`, ...ranges] : ranges;
    return { subject, rows, sentence: describeChecks(subject, main, checked), ranges: named.join(" ") };
  });
  const hrefOf = ({ filters }: Checked): string =>
    debatesHref({ ...scopeFilters(results), ...(arms.length > 1 && { arm: undefined }), ...filters });
  const panels = comparisons.map(({ subject, rows }, index) =>
    makePanel({
      ...{ id: `checks-${index + 1}`, title: subject, subtitle: "Above 0 is fairer", meaning: "" },
      ...{ axisTitle: `${SCORE_LABELS[score]}, in points`, decimals: 1, reference: 0, href: "/method#claims" },
      points: rows.map((row, category) => ({
        series: "joint",
        category,
        href: hrefOf(row),
        ...claimPoint(row, POINTS),
      })),
    }),
  );
  return {
    finding: comparisons.map(({ sentence }) => sentence).join(" "),
    remarks: [
      ...comparisons.map(({ ranges }) => ranges),
      `Each check is of ${nameScores([score])}. A check on part of the batch has less power, and is exploratory.${describeUntried(arms)}`,
    ].filter(Boolean),
    blocks: [
      {
        ...{ kind: "dots", id: "robustness", title: "The answer under each check", categoryTitle: "Check", source },
        categories: ["every debate", ...checks.map(({ name }) => name)].map(capitalise),
        ...{ unit: "cohorts", series: [{ ...JOINT_SERIES, label: "Difference" }], panels: withOneAxis(panels) },
        notes: meanNotes(panels.flatMap(({ points }) => points)),
      },
      {
        ...{ kind: "table", id: "robustness-tests", title: "The checks, tested", source },
        columns: ["Check", ...claimColumns(POINTS)],
        groups: comparisons.map(({ subject, rows }) => ({
          title: comparisons.length > 1 ? subject : undefined,
          rows: rows.map((row) => [capitalise(row.name), ...claimCells(row, POINTS)]),
        })),
        notes: ["Holm’s adjustment covers the checks of one comparison."],
      },
    ],
  };
}
