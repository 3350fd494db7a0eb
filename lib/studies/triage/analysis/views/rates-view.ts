import { groupBy, sortedBy } from "@/lib/base/collections";
import { capitalise, formatCount, formatList, pluralise } from "@/lib/base/wording";
import { withOneAxis } from "@/lib/figures/axes";
import type { PanelFigure } from "@/lib/figures/figure";
import { formatNumber } from "@/lib/figures/figure-table";
import type { Cell, DataTable, View } from "@/lib/figures/view";
import { FEWEST_FOR_INTERVAL } from "@/lib/stats/bootstrap";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { emergenceAgainstControls, findSide, type Emergence } from "@/lib/studies/triage/analysis/gains";
import {
  CANDIDATE_WORDS,
  listControls,
  measureEmergence,
  paretoImprovement,
  standingAt,
} from "@/lib/studies/triage/analysis/measures";
import { pairingTitle, poolPairings, type Pairing } from "@/lib/studies/triage/analysis/pairings";
import { estimateRate, rateOfDebates, type Rate } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import { SEATS } from "@/lib/studies/triage/protocol/debate";
import { SCALE_MEANINGS } from "@/lib/studies/triage/scoring/frameworks";
import { pairingLabels } from "./batch-figures";
import { batchSource, metricWords, missingCaution, pairingFilters } from "./captions";
import {
  differenceCell,
  estimateCell,
  inPercent,
  MARGIN_NOTE,
  meanNotes,
  meanPoint,
  otherScaleCell,
  otherScaleNotes,
  rateWords,
  TEST_COLUMNS,
  testCells,
  testNotes,
} from "./cells";
import { candidateSeries, makePanel } from "./metric-panels";

const WILSON = "Wilson intervals on the effective sample size, clustered by cohort";

const AGAINST_CONTROLS: Record<Emergence["verdict"], string> = {
  credited: "The joint allocation was emergent more often than every control.",
  uncredited: "A midpoint needs no debate, so none of this is credited to debating.",
  loss: "A control, with no debate, did so more often.",
  unclear: "That is not clearly more often than every control, so it is no evidence for debating.",
  "too-few": "There is not enough data to test that against the controls.",
};

/** The emergence rate is always stated together with the controls' rates. */
export function describeEmergence(results: BatchResults): string {
  const { debates, snapshot } = results;
  const joint = rateOfDebates(debates, measureEmergence("joint"));
  if (joint.of === 0)
    return "There is not enough data to measure emergence: no debate has two feasible solos and a known optimum.";
  const controls = listControls(snapshot.protocol).map((control) => {
    const name =
      control === "averaging" ? "averaging the solos" : `the ${control.split("/")[0]} agent reflecting alone`;
    const { mean } = rateOfDebates(debates, measureEmergence(control));
    return `${mean === null ? "no usable result" : `${formatNumber(mean * 100, 0)}%`} for ${name}`;
  });
  const rates = `raised the floor above both solos’ in ${rateWords(joint)}, against ${formatList(controls)}`;
  if (joint.n < FEWEST_FOR_INTERVAL)
    return `With ${pluralise(joint.n, "cohort")} there is not enough data to test emergence. So far the joint allocation ${rates}.`;
  const verdict = snapshot.protocol.closing === "midpoint" ? "uncredited" : emergenceAgainstControls(results).verdict;
  return `The joint allocation ${rates}. ${AGAINST_CONTROLS[verdict]}`;
}

function describeFloors({ debates }: BatchResults): string[] {
  const setters = debates.flatMap((debate) => standingAt(debate, "joint")?.floorSetBy ?? []);
  const commonestFirst = sortedBy([...groupBy(setters, (framework) => framework)], ([, same]) => -same.length);
  const counts = commonestFirst.map(
    ([framework, same]) => `${metricWords([framework])} in ${formatCount(same.length)}`,
  );
  return setters.length > 0
    ? [
        `The floor is the lowest of the six shares. Of ${pluralise(setters.length, "joint allocation")}, it was set by ${formatList(counts)}.`,
      ]
    : [];
}

function emergenceFigure(results: BatchResults, other: BatchResults | null): PanelFigure {
  const candidates = ["joint", ...listControls(results.snapshot.protocol)] as const;
  const panels = [results, other ?? []].flat().map((onScale) =>
    makePanel({
      id: onScale.scale,
      title: `${capitalise(onScale.scale)} scale`,
      subtitle: "Floor above both solo floors",
      meaning: `${capitalise(SCALE_MEANINGS[onScale.scale])}.`,
      axisTitle: "Emergent, % of debates",
      decimals: 1,
      reference: 0,
      href: "/method#gain",
      points: poolPairings(onScale).flatMap((pairing, category) =>
        candidates.map((series) => ({
          series,
          category,
          ...meanPoint(inPercent(rateOfDebates(pairing.debates, measureEmergence(series)))),
          href: debatesHref(pairingFilters(results, pairing)),
        })),
      ),
    }),
  );
  return {
    kind: "dots",
    id: "emergence",
    title: "Emergence, beside its controls",
    categoryTitle: "Opponent",
    categories: pairingLabels(poolPairings(results)),
    series: candidates.map(candidateSeries),
    panels: withOneAxis(panels),
    notes: [
      "A debate with no joint allocation counts as not emergent.",
      ...meanNotes(
        panels.flatMap(({ points }) => points),
        WILSON,
      ),
    ],
    source: batchSource(results),
  };
}

function emergenceTable(results: BatchResults, other: BatchResults | null): DataTable {
  const { tests } = emergenceAgainstControls(results);
  const elsewhere = other && emergenceAgainstControls(other).tests;
  return {
    kind: "table",
    id: "emergence-tests",
    title: "Emergence, tested against its controls",
    columns: [
      "Against",
      { figure: "Joint rate" },
      { figure: "Its rate" },
      { figure: "Difference" },
      ...TEST_COLUMNS,
      ...(elsewhere ? ["Other scale"] : []),
    ],
    groups: [
      {
        rows: tests.map((test, row) => [
          CANDIDATE_WORDS[test.against],
          ...(["joint", test.against] as const).map((candidate) =>
            estimateCell(rateOfDebates(results.debates, measureEmergence(candidate)), 3),
          ),
          differenceCell(test, 3, findSide(test) !== 0),
          ...testCells(test),
          ...(elsewhere?.[row] ? [otherScaleCell(findSide(test), findSide(elsewhere[row]))] : []),
        ]),
      },
    ],
    notes: [
      `Beneath the rates are 95% ${WILSON}. The difference is the mean of the cohorts’ own differences.`,
      ...testNotes(tests),
      MARGIN_NOTE,
      ...otherScaleNotes(other),
    ],
    source: batchSource(results),
  };
}

function rateRows(results: BatchResults, pairing: Pairing): Cell[][] {
  const { debates } = pairing;
  const row = (name: string, rate: Rate, unit: string, outcome?: string): Cell[] => [
    { text: name, href: debatesHref({ ...pairingFilters(results, pairing), outcome }) },
    estimateCell(inPercent(rate), 1),
    `${formatCount(rate.hits)} of ${pluralise(rate.of, unit, unit === "reply" ? "replies" : undefined)}`,
    formatCount(rate.n),
  ];
  return [
    row(
      "Agreement: equal finals",
      rateOfDebates(debates, ({ outcome }) => Number(outcome === "agreed")),
      "debate",
      "agreed",
    ),
    row(
      "A joint allocation, by any closing",
      rateOfDebates(debates, ({ scored }) => Number(scored.joint !== undefined)),
      "debate",
    ),
    ...SEATS.map((seat) =>
      row(`Pareto improvement on the ${seat} agent’s solo`, rateOfDebates(debates, paretoImprovement(seat)), "debate"),
    ),
    ...SEATS.flatMap((seat) => [
      row(
        `Invalid replies, ${seat} agent`,
        estimateRate(debates, ({ replies }) => ({ hits: replies[seat].invalid, of: replies[seat].replies })),
        "reply",
      ),
      row(
        `Turns still invalid after repairs, ${seat} agent`,
        estimateRate(debates, ({ replies }) => ({ hits: replies[seat].leftInvalid, of: replies[seat].turns })),
        "turn",
      ),
      row(
        `Refusals, ${seat} agent`,
        estimateRate(debates, ({ replies }) => ({ hits: replies[seat].refused, of: replies[seat].turns })),
        "turn",
      ),
      ...(results.debates.some(({ replies }) => replies[seat].blocked)
        ? [
            row(
              `Blocked by a filter, ${seat} agent`,
              estimateRate(debates, ({ replies }) => ({ hits: replies[seat].blocked ?? 0, of: replies[seat].turns })),
              "turn",
            ),
          ]
        : []),
    ]),
  ];
}

function ratesTable(results: BatchResults): DataTable {
  return {
    kind: "table",
    id: "rates",
    title: "Agreement, Pareto improvement, invalid replies and refusals",
    columns: ["Rate", { figure: "%" }, { figure: "Count" }, { figure: "Cohorts" }],
    groups: poolPairings(results).map((pairing) => ({
      title: pairingTitle(pairing),
      rows: rateRows(results, pairing),
    })),
    notes: [
      `Beneath the rates are 95% ${WILSON}. An invalid reply is unreadable, cut off or infeasible.`,
      "A Pareto improvement leaves some patient better off and none worse; a debate with no joint allocation is not one, and one whose solo is invalid is left out.",
    ],
    source: batchSource(results),
  };
}

export function ratesView(results: BatchResults): View {
  const other = results.onOtherScale();
  return {
    finding: describeEmergence(results),
    remarks: describeFloors(results),
    blocks: [
      ...missingCaution(results, /^(Emergence|Reflection)/),
      emergenceFigure(results, other),
      emergenceTable(results, other),
      ratesTable(results),
    ],
  };
}
