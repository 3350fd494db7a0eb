import { groupBy, itemAt } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import type { PanelFigure } from "@/lib/figures/figure";
import { formatP, SIGNIFICANCE } from "@/lib/figures/p-value";
import type { View } from "@/lib/figures/view";
import { RULES } from "@/lib/models/model-name";
import { testAssociation, type Association } from "@/lib/stats/contingency";
import { holm } from "@/lib/stats/holm";
import { OUTCOME_NAMES, OUTCOMES } from "@/lib/studies/veil/group";
import {
  describeBatchSource,
  estimateShare,
  figures,
  groupByArm,
  groupsHref,
  PERCENT_TICKS,
  WILSON_NOTE,
  type FinishedGroup,
  type VeilBatch,
} from "./captions";
import { countOutcomes, TEST_NOTE, testCells, testWords } from "./outcome-tests";

const MOST_ARMS_IN_PAIRS = 6;

export function armsView(batch: VeilBatch): View {
  const { varied, seed } = batch.snapshot;
  const arms = groupByArm(batch).filter(({ groups }) => groups.length > 0);
  const test = (sides: FinishedGroup[][]): Association | null => testAssociation(sides.map(countOutcomes), seed);
  const overall = test(arms.map(({ groups }) => groups));
  if (!overall) {
    const finding =
      varied.length === 0
        ? "This batch has one arm, so there is nothing to compare."
        : "Fewer than two arms have a finished group.";
    return { finding, remarks: ["Arms come from choosing several models, languages or personas."], blocks: [] };
  }
  const byFactor = (varied.length > 1 ? varied : []).map((factor) => ({
    name: `By ${factor}, over the other factors`,
    found: test(
      [...groupBy(arms, ({ levels }) => levels[factor]).values()].map((same) => same.flatMap(({ groups }) => groups)),
    ),
  }));
  const pairs = (arms.length > 2 && arms.length <= MOST_ARMS_IN_PAIRS ? arms : []).flatMap((one, index) =>
    arms
      .slice(index + 1)
      .map((other) => ({ name: `${one.name} | ${other.name}`, found: test([one.groups, other.groups]) })),
  );
  const further = [...byFactor, ...pairs];
  const adjusted = holm(further.map(({ found }) => found?.p ?? null));
  const rows = further.map(({ name, found }, index) => [
    name,
    ...testCells(found),
    { text: formatP(adjusted[index] ?? null), exact: adjusted[index] ?? undefined },
  ]);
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
    finding: `The ${arms.length} arms, which differ in ${formatList(varied)}, ${overall.p < SIGNIFICANCE ? "reached different outcomes" : "cannot be told apart by their outcomes"} (${testWords(overall)}).`,
    remarks: isByChance
      ? ["Rule-based agents have no language and no persona, so their arms differ by chance alone."]
      : [],
    blocks: [
      figure,
      {
        kind: "table",
        id: "arm-tests",
        title: "The arms, tested",
        columns: ["Compared", ...figures("p", "Cramér’s V", "Holm’s p")],
        groups: [{ rows: [["All arms", ...testCells(overall), "–"], ...rows] }],
        notes: [
          TEST_NOTE,
          `The three kinds of no agreement are kept apart. Holm’s p adjusts for all rows but the first. Pairs are tested for up to ${MOST_ARMS_IN_PAIRS} arms.`,
        ],
        source: describeBatchSource(batch),
      },
    ],
  };
}
