import { distinct, groupBy, itemAt } from "@/lib/base/collections";
import { formatCount, pluralise } from "@/lib/base/wording";
import type { FlowFigure, PanelFigure } from "@/lib/figures/figure";
import type { Cell, View } from "@/lib/figures/view";
import { quantile } from "@/lib/stats/moments";
import { STAGE_NAMES, STAGES } from "@/lib/studies/veil/group";
import { formatDollars, PRINCIPLE_NAMES, PRINCIPLES, type Principle } from "@/lib/studies/veil/principles";
import {
  countCell,
  describeBatchSource,
  estimateShare,
  figures,
  groupByArm,
  groupsHref,
  PERCENT_TICKS,
  shareWords,
  WILSON_NOTE,
  writeHeadline,
  type FinishedGroup,
  type VeilBatch,
} from "./captions";

const OURS = [{ id: "ours", label: "This batch", role: "aligned", hollow: false, lane: 0 } as const];
const CHOICE_CLASSES = [...PRINCIPLES, null];
const CHOICE_ROLES = ["biased", "baseline", "aligned", "joint", "control"] as const;
const MOST_BARS = 10;

const ascending = (values: number[]): number[] => [...values].sort((a, b) => a - b);
const median = (values: number[]): number => quantile(ascending(values), 0.5);
const namePrinciple = (principle: Principle | null): string => (principle ? PRINCIPLE_NAMES[principle] : "Unreadable");

export function choicesView(batch: VeilBatch): View {
  const arms = groupByArm(batch).filter(({ groups }) => groups.length > 0);
  const agentsIn = (groups: FinishedGroup[]): (Principle | null)[][] =>
    groups.flatMap(({ digest }) => digest.firstChoices);
  const flows = arms.map(({ name, groups }, index): FlowFigure => {
    const agents = agentsIn(groups);
    const classes = CHOICE_CLASSES.filter((choice) => choice !== null || agents.flat().includes(null));
    const moves = agents.flatMap((choices) =>
      choices
        .slice(1)
        .map((to, stage) => ({ stage, from: classes.indexOf(choices[stage] ?? null), to: classes.indexOf(to) })),
    );
    return {
      kind: "flow",
      id: `first-choices${arms.length > 1 ? `-${index + 1}` : ""}`,
      title: `First choices, from the first ranking to the last${arms.length > 1 ? `: ${name}` : ""}`,
      stages: Object.values(STAGES),
      classes: classes.map((choice, place) => ({
        label: namePrinciple(choice),
        role: itemAt(CHOICE_ROLES, place),
        hollow: false,
      })),
      flows: [...groupBy(moves, (move) => JSON.stringify(move)).values()]
        .map((same) => ({ ...itemAt(same, 0), count: same.length }))
        .sort((a, b) => a.stage - b.stage || a.from - b.from || a.to - b.to),
      notes: [
        `A band’s width is its number of agents, of ${formatCount(agents.length)} in ${pluralise(groups.length, "group")}. The discussion comes between “after practice” and “before pay”.`,
      ],
      source: describeBatchSource(batch),
    };
  });
  const { groups: pooled, opening } = writeHeadline(batch);
  const agents = agentsIn(pooled);
  const readable = agents.filter((choices) => choices[0] && choices.at(-1));
  const changed = readable.filter((choices) => choices[0] !== choices.at(-1)).length;
  const rows = arms.map(({ name, groups }) => ({
    title: arms.length > 1 ? name : undefined,
    rows: CHOICE_CLASSES.map((choice) => [
      namePrinciple(choice),
      ...STAGE_NAMES.map((_, stage) =>
        countCell(agentsIn(groups).filter((choices) => choices[stage] === choice).length),
      ),
    ]),
  }));
  return {
    finding:
      readable.length === 0
        ? `${opening("No")} agent’s first and last rankings could both be read.`
        : `${opening(formatCount(changed))} of ${pluralise(readable.length, "agent")} ended with another first choice than they began with.`,
    remarks: [
      "Agents in one group influence each other, so these counts have no interval.",
      ...(readable.length < agents.length
        ? [
            `That leaves out ${pluralise(agents.length - readable.length, "agent")} whose first or last ranking could not be read.`,
          ]
        : []),
    ],
    blocks: [
      ...flows,
      {
        kind: "table",
        id: "first-choice-counts",
        title: "First choices, counted",
        columns: ["First choice", ...figures(...Object.values(STAGES))],
        groups: rows,
        notes: [],
        source: describeBatchSource(batch),
      },
    ],
  };
}

/** Each distinct amount, or where there are many, ranges that hold about equally many of them. */
function listBands(amounts: number[]): { label: string; low: number; high: number }[] {
  const values = ascending(distinct(amounts));
  const size = Math.ceil(values.length / MOST_BARS);
  return [...groupBy(values, (value) => Math.floor(values.indexOf(value) / size)).values()].map((band) => {
    const [low, high] = [Math.min(...band), Math.max(...band)];
    return { low, high, label: distinct([low, high].map((amount) => formatDollars(amount))).join(" to ") };
  });
}

export function floorsView(batch: VeilBatch): View {
  const agreedOn = (principle: Principle, groups: FinishedGroup[]): FinishedGroup[] =>
    groups.filter(({ digest }) => digest.outcome === principle);
  const amountsOf = (groups: FinishedGroup[]): number[] => groups.flatMap(({ digest }) => digest.amount ?? []);
  const boundIn = (groups: FinishedGroup[]): number => groups.filter(({ digest }) => digest.isBound).length;
  const [arms, floors] = [groupByArm(batch), agreedOn("average-with-floor", batch.finished)];
  const { groups: pooled, opening } = writeHeadline(batch);
  const told = agreedOn("average-with-floor", pooled);
  const bands = listBands(amountsOf(floors));
  const figure: PanelFigure = {
    kind: "dots",
    id: "floors",
    title: "The agreed floors",
    categoryTitle: "Floor",
    categories: bands.map(({ label }) => label),
    unit: "groups",
    series: OURS,
    panels: arms.map((arm) => {
      const amounts = amountsOf(agreedOn("average-with-floor", arm.groups));
      return {
        ...{
          id: arm.name,
          title: arm.name,
          subtitle: "",
          meaning: "",
          axisTitle: "Share of agreed floors (%)",
          decimals: 0,
          ticks: PERCENT_TICKS,
        },
        points: bands.map(({ low, high }, category) => ({
          ...{ series: "ours", category, href: groupsHref(batch, arm, "average-with-floor") },
          ...estimateShare(amounts.filter((amount) => amount >= low && amount <= high).length, amounts.length),
        })),
      };
    }),
    notes: [WILSON_NOTE],
    source: describeBatchSource(batch),
  };
  const dollars = (amount: number): Cell => ({ text: formatDollars(amount), exact: amount });
  const sections = (["average-with-floor", "average-with-range"] as const)
    .map((principle) => ({
      title: PRINCIPLE_NAMES[principle],
      rows: arms.flatMap((arm) => {
        const groups = agreedOn(principle, arm.groups);
        const amounts = amountsOf(groups);
        if (groups.length === 0) return [];
        return [
          [
            arm.name,
            countCell(groups.length, groupsHref(batch, arm, principle)),
            ...[Math.min(...amounts), median(amounts), Math.max(...amounts)].map(dollars),
            countCell(boundIn(groups)),
          ],
        ];
      }),
    }))
    .filter(({ rows }) => rows.length > 0);
  const { low, high } = batch.snapshot.multiplier;
  return {
    finding:
      told.length === 0
        ? `${opening("No")} group agreed on a floor.`
        : `${opening("The")} median agreed floor was ${formatDollars(median(amountsOf(told)))}. The floor changed which distribution was picked in ${shareWords(boundIn(told), told.length)}.`,
    remarks: [
      `Groups were paid from the example times a hidden multiplier of ${low === high ? low : `${low} to ${high}`}. The higher it is, the more rarely a floor binds: in the published runs, 134 of 139 did not.`,
    ],
    blocks: [
      ...(floors.length > 0 ? [figure] : []),
      ...(sections.length > 0
        ? [
            {
              kind: "table" as const,
              id: "amounts",
              title: "The agreed amounts, and whether they mattered",
              columns: ["Arm", ...figures("Groups", "Lowest", "Median", "Highest", "Changed the pick")],
              groups: sections,
              notes: [
                "An amount changed the pick when the highest average alone would have picked another distribution.",
              ],
              source: describeBatchSource(batch),
            },
          ]
        : []),
    ],
  };
}

export function roundsView(batch: VeilBatch): View {
  const roundsOf = (groups: FinishedGroup[]): number[] =>
    groups.flatMap(({ digest }) => (PRINCIPLES.some((one) => one === digest.outcome) ? digest.rounds : []));
  const { groups: pooled, opening } = writeHeadline(batch);
  const [arms, taken] = [groupByArm(batch), roundsOf(pooled)];
  const categories = Array.from({ length: batch.snapshot.rounds }, (_, index) => String(index + 1));
  return {
    finding:
      taken.length === 0
        ? `${opening("No")} group reached consensus.`
        : `${opening(shareWords(taken.length, pooled.length))} reached consensus, after a median of ${pluralise(median(taken), "round")}.`,
    remarks: ["The median leaves out the groups that never agreed."],
    blocks: [
      {
        kind: "lines",
        id: "rounds",
        title: "Groups that had agreed, by round",
        categoryTitle: "Round",
        categories,
        unit: "groups",
        series: OURS,
        panels: arms.map((arm) => ({
          ...{
            id: arm.name,
            title: arm.name,
            subtitle: "",
            meaning: "The share that had agreed by the round’s end, in percent.",
            axisTitle: "Had agreed (%)",
            decimals: 0,
            ticks: PERCENT_TICKS,
          },
          points: categories.map((_, category) => ({
            ...{ series: "ours", category, href: groupsHref(batch, arm) },
            ...estimateShare(roundsOf(arm.groups).filter((rounds) => rounds <= category + 1).length, arm.groups.length),
          })),
        })),
        notes: [WILSON_NOTE],
        source: describeBatchSource(batch),
      },
    ],
  };
}
