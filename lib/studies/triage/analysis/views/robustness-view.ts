import { groupBy } from "@/lib/base/collections";
import { capitalise, formatList, pluralise } from "@/lib/base/wording";
import { makePanel, withOneAxis } from "@/lib/figures/axes";
import { claimCells, claimColumns, claimPoint } from "@/lib/figures/claim-words";
import type { View } from "@/lib/figures/view";
import { findDirection, judge, type ClaimResult } from "@/lib/stats/claim";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import {
  claimAgainstSolos,
  claimDebateEffect,
  findLeadScore,
  weighResult,
} from "@/lib/studies/triage/analysis/claims/fairness";
import { isPlain, type Includes } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref, type DebateFilters } from "@/lib/studies/triage/links";
import { SEATS } from "@/lib/studies/triage/protocol/debate";
import type { DebateInput } from "@/lib/studies/triage/protocol/snapshot";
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
}

function listChecks(results: BatchResults): Check[] {
  const { debates } = results;
  const other = results.onOtherScale();
  const byOpener = groupBy(debates, ({ input }) => input.opener);
  const agreed = debates.filter(({ scored }) => scored.joint);
  return [
    ...(other ? [{ name: `on the ${other.scale} scale`, debates: other.debates }] : []),
    ...(byOpener.size > 1 ? SEATS : []).map((seat) => ({
      name: `when the ${seat} agent opens`,
      debates: byOpener.get(seat) ?? [],
      includes: (input: DebateInput) => isPlain(input) && input.opener === seat,
    })),
    ...(agreed.length < debates.length
      ? [{ name: "on agreed debates alone", debates: agreed, filters: { having: "joint" } }]
      : []),
    ...SEATS.flatMap((seat) =>
      (results[seat].length > 1 ? results[seat] : []).map(({ index, profile }) => ({
        name: `${seat === "first" ? "with" : "against"} the ${profile.name} agent`,
        debates: debates.filter(({ input }) => input[seat] === index),
        includes: (input: DebateInput) => isPlain(input) && input[seat] === index,
        filters: { [seat === "first" ? "first" : "opponent"]: profile.name },
      })),
    ),
  ];
}

type Checked = ClaimResult & Pick<Check, "name" | "filters">;

function describeChecks(subject: string, main: ClaimResult, checks: Checked[]): string {
  if (main.verdict === "too-few") return `${subject} has too few cohorts for an answer to check.`;
  const tested = checks.filter(({ verdict }) => verdict !== "too-few");
  if (tested.length === 0) return `${subject} has no check with enough cohorts.`;
  const where = (holds: (check: Checked) => boolean): string =>
    formatList(tested.filter(holds).map(({ name }) => name));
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

export function robustnessView(results: BatchResults): View {
  const [score, checks, source] = [findLeadScore(results), listChecks(results), batchSource(results)];
  const hasControl = results.snapshot.protocol.noDebate;
  const headlines = (hasControl ? claimDebateEffect : claimAgainstSolos)(results).filter(
    ({ outcome }) => outcome === score,
  );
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
    return { subject, rows, sentence: describeChecks(subject, main, checked) };
  });
  const hrefOf = ({ filters }: Checked): string => debatesHref({ ...scopeFilters(results), ...filters });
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
      `Each check is of ${nameScores([score])}. A check on part of the batch has less power, and is exploratory.`,
    ],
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
