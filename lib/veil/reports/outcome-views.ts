import { groupBy, itemAt } from "@/lib/base/collections";
import { formatCount, listOf } from "@/lib/base/wording";
import type { PanelFigure } from "@/lib/figures/figure";
import { formatNumber } from "@/lib/figures/figure-table";
import { formatP, NOT_ENOUGH, SIGNIFICANCE } from "@/lib/figures/p-value";
import type { Cell, DataTable, View } from "@/lib/figures/view";
import { RULES } from "@/lib/models/model-name";
import { testAssociation, type Association } from "@/lib/stats/contingency";
import { holm } from "@/lib/stats/holm";
import { sum } from "@/lib/stats/moments";
import { FAILURES, OUTCOME_NAMES, OUTCOMES } from "@/lib/veil/group";
import { PRINCIPLE_NAMES, PRINCIPLES } from "@/lib/veil/principles";
import { HUMANS, PUBLISHED_AGENTS, PUBLISHED_COMPARISONS } from "@/lib/veil/published";
import {
  armsOf,
  countCell,
  figures,
  groupsHref,
  PERCENT_TICKS,
  shareOf,
  shareWords,
  sourceOf,
  WILSON_NOTE,
  type FinishedGroup,
  type VeilBatch,
} from "./captions";

const PUBLISHED_OUTCOMES = [...Object.values(PRINCIPLE_NAMES), "No agreement"];
const TEST_NOTE =
  "p is from the two-sided Fisher-Freeman-Halton exact test, without the outcomes that nobody reached. V is Cramér’s, with Bergsma’s correction: 0 is no difference, and 1 a complete one.";
const FAILURE_WORDS = { dissent: "dissented", "never-voted": "never voted", unreadable: "had an unreadable ballot" };
const MOST_ARMS_IN_PAIRS = 6;

function countsOf(groups: FinishedGroup[]): number[] {
  return OUTCOMES.map((outcome) => groups.filter(({ digest }) => digest.outcome === outcome).length);
}

/** The published counts do not tell the three kinds of no agreement apart. */
function asPublished(groups: FinishedGroup[]): number[] {
  const counts = countsOf(groups);
  return [...counts.slice(0, PRINCIPLES.length), sum(counts.slice(PRINCIPLES.length))];
}

function testCells(test: Association | null): Cell[] {
  if (!test) return [NOT_ENOUGH, NOT_ENOUGH];
  const { p, draws, cramersV } = test;
  return [
    { text: formatP(p), exact: p, detail: draws === null ? undefined : `Monte Carlo, ${formatCount(draws)} tables` },
    cramersV === null ? NOT_ENOUGH : { text: formatNumber(cramersV, 2), exact: cramersV },
  ];
}

function testWords({ p, draws, cramersV }: Association): string {
  const value = formatP(p);
  return `p ${value.startsWith("<") ? value : `= ${value}`}${draws === null ? "" : " by Monte Carlo"}${cramersV === null ? "" : `, Cramér’s V ${formatNumber(cramersV, 2)}`}`;
}

function besideHumans(batch: VeilBatch): PanelFigure {
  const arms = armsOf(batch);
  const others = [
    ["humans", HUMANS],
    ["published", PUBLISHED_AGENTS.baseline],
  ] as const;
  const pointsOf = (
    series: string,
    counts: number[],
    hrefOf?: (category: number) => string,
  ): PanelFigure["panels"][number]["points"] =>
    counts.map((count, category) => ({ series, category, ...shareOf(count, sum(counts)), href: hrefOf?.(category) }));
  return {
    kind: "dots",
    id: "outcomes",
    title: "What the groups agreed on",
    categoryTitle: "Outcome",
    categories: PUBLISHED_OUTCOMES,
    unit: "groups",
    series: [
      { id: "ours", label: "This batch", role: "aligned", hollow: false, lane: 0 },
      { id: "humans", label: HUMANS.name, role: "joint", hollow: false, lane: 1 },
      { id: "published", label: PUBLISHED_AGENTS.baseline.name, role: "control", hollow: false, lane: 2 },
    ],
    panels: arms.map((arm) => ({
      ...{
        id: arm.name,
        title: arm.name,
        subtitle: "",
        meaning: "",
        axisTitle: "Share of groups (%)",
        decimals: 0,
        ticks: PERCENT_TICKS,
      },
      points: [
        ...pointsOf("ours", asPublished(arm.groups), (category) => groupsHref(batch, arm, PRINCIPLES[category])),
        ...others.flatMap(([series, { counts }]) => pointsOf(series, counts)),
      ],
    })),
    notes: [
      WILSON_NOTE,
      "The human counts are Frohlich and Oppenheimer’s (1992), and the published agents’ are NormCoRe’s.",
    ],
    source: sourceOf(batch),
  };
}

function countsTable(batch: VeilBatch): DataTable {
  const ours = armsOf(batch).map((arm) => [
    arm.name,
    countCell(arm.groups.length, groupsHref(batch, arm)),
    ...asPublished(arm.groups).map((count, index) =>
      countCell(count, PRINCIPLES[index] && groupsHref(batch, arm, PRINCIPLES[index])),
    ),
    ...countsOf(arm.groups)
      .map((count, index) => countCell(count, groupsHref(batch, arm, OUTCOMES[index])))
      .slice(PRINCIPLES.length),
  ]);
  const published = [HUMANS, ...Object.values(PUBLISHED_AGENTS)].map(({ name, counts }) => [
    name,
    ...[sum(counts), ...counts].map((count) => countCell(count)),
    "–",
    "–",
    "–",
  ]);
  return {
    kind: "table",
    id: "counts",
    title: "The outcomes, counted",
    columns: [
      "Groups",
      ...figures("n", ...PUBLISHED_OUTCOMES, "Of those, dissent", "Never voted", "Unreadable ballot"),
    ],
    groups: [
      { title: "This batch", rows: ours },
      { title: "Published", rows: published },
    ],
    notes: ["The published counts do not say why a group failed to agree."],
    source: sourceOf(batch),
  };
}

export function outcomesView(batch: VeilBatch): View {
  const { finished, snapshot } = batch;
  const arms = armsOf(batch).filter(({ groups }) => groups.length > 0);
  const against = (groups: FinishedGroup[], counts: number[]): Association | null =>
    testAssociation([asPublished(groups), counts], snapshot.seed);
  const tests: DataTable = {
    kind: "table",
    id: "tests",
    title: "Do the outcomes differ?",
    columns: ["Compared", ...figures("p", "Cramér’s V")],
    groups: [
      ...arms.map(({ name, groups }) => ({
        title: `This batch (${name}), against`,
        rows: [HUMANS, ...Object.values(PUBLISHED_AGENTS)].map((other) => [
          other.name,
          ...testCells(against(groups, other.counts)),
        ]),
      })),
      {
        title: "Among the published counts",
        rows: PUBLISHED_COMPARISONS.map((sides) => [
          sides.map(({ name }) => name.replace("Published agents", "Agents")).join(" | "),
          ...testCells(testAssociation(sides.map(({ counts }) => counts))),
        ]),
      },
    ],
    notes: [
      TEST_NOTE,
      "No p here is adjusted for the others. For humans against the baseline agents, the thesis gives p = 0.033 from other counts; this is what these counts give.",
    ],
    source: sourceOf(batch),
  };

  const counts = asPublished(finished);
  const most = Math.max(...counts);
  const leaders = PUBLISHED_OUTCOMES.filter((_, index) => counts[index] === most).map(
    (name) => `“${name.toLowerCase()}”`,
  );
  const differing = arms.filter(({ groups }) => (against(groups, HUMANS.counts)?.p ?? 1) < SIGNIFICANCE);
  const only = arms.length === 1 ? against(itemAt(arms, 0).groups, HUMANS.counts) : null;
  const comparison = only
    ? `${differing.length > 0 ? "The outcomes differ from those of" : "The outcomes cannot be told from those of"} the 34 human groups (${testWords(only)}).`
    : `The outcomes differ from those of the 34 human groups in ${differing.length} of ${arms.length} arms, at an unadjusted p below ${SIGNIFICANCE}.`;
  const [unusable, replies] = [
    sum(finished.map(({ digest }) => digest.unusable)),
    sum(finished.map(({ digest }) => digest.replies)),
  ];
  return {
    finding: `The commonest outcome${leaders.length > 1 ? "s were" : " was"} ${listOf(leaders)}, in ${shareWords(most, finished.length)}${leaders.length > 1 ? " each" : ""}. ${comparison}`,
    remarks: [
      ...(itemAt(counts, PRINCIPLES.length) > 0
        ? [
            `Of the groups that did not agree: ${listOf(FAILURES.map((failure) => `${finished.filter(({ digest }) => digest.outcome === failure).length} ${FAILURE_WORDS[failure]}`))}.`,
          ]
        : []),
      "A test that finds no difference does not show that there is none, least of all with few groups.",
      ...(unusable > 0
        ? [
            `${formatCount(unusable)} of ${formatCount(replies)} replies could not be used. None of them counts as a vote or a ranking.`,
          ]
        : []),
      ...(arms.some(({ pool }) => pool.includes(RULES))
        ? [
            "Rule-based agents are not language models. Their outcomes follow from their rules, and say nothing about models or people.",
          ]
        : []),
    ],
    blocks: [besideHumans(batch), countsTable(batch), tests],
  };
}

export function armsView(batch: VeilBatch): View {
  const { varied, seed } = batch.snapshot;
  const arms = armsOf(batch).filter(({ groups }) => groups.length > 0);
  const test = (sides: FinishedGroup[][]): Association | null => testAssociation(sides.map(countsOf), seed);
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
  const reached = [...OUTCOMES.entries()].filter(([index]) => itemAt(countsOf(batch.finished), index) > 0);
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
        ...shareOf(itemAt(countsOf(arm.groups), index), arm.groups.length),
        href: groupsHref(batch, arm, outcome),
      })),
    })),
    notes: [WILSON_NOTE],
    source: sourceOf(batch),
  };
  const isByChance = arms.filter(({ pool }) => pool.includes(RULES)).length > 1;
  return {
    finding: `The ${arms.length} arms, which differ in ${listOf(varied)}, ${overall.p < SIGNIFICANCE ? "reached different outcomes" : "cannot be told apart by their outcomes"} (${testWords(overall)}).`,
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
        source: sourceOf(batch),
      },
    ],
  };
}
