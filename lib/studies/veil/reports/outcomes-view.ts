import { itemAt } from "@/lib/base/collections";
import { formatCount, formatList } from "@/lib/base/wording";
import { describeEstimate, describeSize, explainDoubt } from "@/lib/figures/claim-words";
import type { PanelFigure } from "@/lib/figures/figure";
import type { DataTable, View } from "@/lib/figures/view";
import { RULES } from "@/lib/models/model-name";
import { findDirection, lacksTooMuch, type Claim } from "@/lib/stats/claim";
import { testAssociation, type Association } from "@/lib/stats/contingency";
import { sum } from "@/lib/stats/moments";
import { FAILURES, OUTCOMES } from "@/lib/studies/veil/group";
import { PRINCIPLES } from "@/lib/studies/veil/principles";
import { HUMANS, PUBLISHED_AGENTS, PUBLISHED_COMPARISONS } from "@/lib/studies/veil/published";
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
import { countOutcomes, TEST_NOTE, testCells } from "./outcome-tests";
import {
  asPublished,
  claimAgainstHumans,
  claimsTable,
  GROUP_POINTS,
  nameOutcome,
  pickLeadClaim,
  PUBLISHED_OUTCOMES,
} from "./veil-claims";

const FAILURE_WORDS = { dissent: "dissented", "never-voted": "never voted", unreadable: "gave unreadable answers" };

function besideHumans(batch: VeilBatch): PanelFigure {
  const arms = groupByArm(batch);
  const others = [
    ["humans", HUMANS],
    ["published", PUBLISHED_AGENTS.baseline],
  ] as const;
  const pointsOf = (
    series: string,
    counts: number[],
    hrefOf?: (category: number) => string | undefined,
  ): PanelFigure["panels"][number]["points"] =>
    counts.map((count, category) => ({
      series,
      category,
      ...estimateShare(count, sum(counts)),
      href: hrefOf?.(category),
    }));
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
        ...pointsOf(
          "ours",
          asPublished(arm.groups),
          (category) => PRINCIPLES[category] && groupsHref(batch, arm, PRINCIPLES[category]),
        ),
        ...others.flatMap(([series, { counts }]) => pointsOf(series, counts)),
      ],
    })),
    notes: [
      WILSON_NOTE,
      "The human counts are Frohlich and Oppenheimer’s (1992), and the published agents’ are NormCoRe’s.",
    ],
    source: describeBatchSource(batch),
  };
}

function countsTable(batch: VeilBatch): DataTable {
  const ours = groupByArm(batch).map((arm) => [
    arm.name,
    countCell(arm.groups.length, groupsHref(batch, arm)),
    ...asPublished(arm.groups).map((count, index) =>
      countCell(count, PRINCIPLES[index] && groupsHref(batch, arm, PRINCIPLES[index])),
    ),
    ...countOutcomes(arm.groups)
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
    columns: ["Groups", ...figures("n", ...PUBLISHED_OUTCOMES, "Of those, dissent", "Never voted", "Unreadable")],
    groups: [
      { title: "This batch", rows: ours },
      { title: "Published", rows: published },
    ],
    notes: ["The published counts do not say why a group failed to agree."],
    source: describeBatchSource(batch),
  };
}

function describeAgainstHumans(batch: VeilBatch, claims: Claim[]): string {
  const lead = pickLeadClaim(batch, claims);
  const outcome = `“${nameOutcome(lead).toLowerCase()}”${batch.snapshot.arms.length > 1 ? ` in the arm “${lead.arm}”` : ""}`;
  if (findDirection(lead) !== 0)
    return `The share of ${outcome} was ${describeSize(lead, `${lead.verdict} than among the 34 human groups`, GROUP_POINTS)}.`;
  const doubt = explainDoubt(lead, GROUP_POINTS);
  if (lead.verdict === "too-few") return `It is too early to compare them with the 34 human groups. ${doubt}`;
  const opening = lacksTooMuch(lead) ? "It is unclear whether the outcomes differ" : "No outcome clearly differs";
  return `${opening} from the 34 human groups’: the widest gap is ${describeEstimate(lead, GROUP_POINTS)}, for ${outcome}. ${doubt}`;
}

export function outcomesView(batch: VeilBatch): View {
  const { finished, snapshot } = batch;
  const arms = groupByArm(batch).filter(({ groups }) => groups.length > 0);
  const against = (groups: FinishedGroup[], counts: number[]): Association | null =>
    testAssociation([asPublished(groups), counts], snapshot.seed);
  const tests: DataTable = {
    kind: "table",
    id: "tests",
    title: "The thesis’s test, of all five outcomes at once",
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
    source: describeBatchSource(batch),
  };

  const { groups: pooled, opening } = writeHeadline(batch);
  const counts = asPublished(pooled);
  const most = Math.max(...counts);
  const leaders = PUBLISHED_OUTCOMES.filter((_, index) => counts[index] === most).map(
    (name) => `“${name.toLowerCase()}”`,
  );
  const claims = claimAgainstHumans(batch);
  const [blocked, unusable, replies] = [
    sum(finished.map(({ digest }) => digest.blocked ?? 0)),
    sum(finished.map(({ digest }) => digest.unusable)),
    sum(finished.map(({ digest }) => digest.replies)),
  ];
  return {
    finding: `${opening("The")} commonest outcome${leaders.length > 1 ? "s were" : " was"} ${formatList(leaders)}, in ${shareWords(most, pooled.length)}${leaders.length > 1 ? " each" : ""}. ${describeAgainstHumans(batch, claims)}`,
    remarks: [
      ...(itemAt(counts, PRINCIPLES.length) > 0
        ? [
            `Of the groups that did not agree: ${formatList(FAILURES.map((failure) => `${pooled.filter(({ digest }) => digest.outcome === failure).length} ${FAILURE_WORDS[failure]}`))}.`,
          ]
        : []),
      ...(unusable > 0
        ? [
            `${formatCount(unusable)} of ${formatCount(replies)} replies could not be used${blocked > 0 ? `, ${formatCount(blocked)} of them because a safety filter blocked them` : ""}. None of them counts as a vote or a ranking.`,
          ]
        : []),
      ...(arms.some(({ pool }) => pool.includes(RULES))
        ? [
            "Rule-based agents are not language models. Their outcomes follow from their rules, and say nothing about models or people.",
          ]
        : []),
    ],
    blocks: [
      besideHumans(batch),
      claimsTable(batch, claims, "against-humans", "Each outcome, against the human groups"),
      countsTable(batch),
      tests,
    ],
    claims,
  };
}
