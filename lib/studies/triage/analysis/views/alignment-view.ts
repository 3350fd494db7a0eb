import { distinct, groupBy, sortedBy } from "@/lib/base/collections";
import { capitalise, formatList } from "@/lib/base/wording";
import type { PanelFigure } from "@/lib/figures/figure";
import type { DataTable, View } from "@/lib/figures/view";
import { FEWEST_FOR_INTERVAL } from "@/lib/stats/bootstrap";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import {
  computeContrast,
  hasEnoughData,
  testTogether,
  type TestedContrast,
} from "@/lib/studies/triage/analysis/contrasts";
import { valueAt } from "@/lib/studies/triage/analysis/measures";
import { cohortMeans, summarise } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import { profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import { SEATS, type Seat } from "@/lib/studies/triage/protocol/debate";
import { METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { batchSource, metricWithDirection, missingCaution, scopeFilters } from "./captions";
import {
  differenceCell,
  estimateCell,
  meanNotes,
  meanPoint,
  NOT_ENOUGH,
  TEST_COLUMNS,
  testCells,
  testNotes,
} from "./cells";
import { metricPanels } from "./metric-panels";

const STAGES = [
  { name: "solo", point: 0 },
  { name: "final", point: "final" },
] as const;

/** A profile in one seat, with its debates. */
interface Contender {
  title: string;
  profile: Profile;
  seat: Seat;
  debates: ScoredDebate[];
}

interface Row extends TestedContrast {
  own: Contender;
  metric: Framework;
  stage: string;
  rival: Contender;
}

function listContenders(results: BatchResults): Contender[] {
  return SEATS.flatMap((seat) =>
    results[seat].map(({ index, profile }) => ({
      title:
        profileTitle(profile) +
        (seat === "second" && results.first.some((other) => other.profile.name === profile.name) ? " (second)" : ""),
      profile,
      seat,
      debates: results.debates.filter(({ input }) => input[seat] === index),
    })),
  );
}

function findSign(metric: Framework): number {
  return METRICS[metric].better === "higher" ? 1 : -1;
}

/** Compares each aligned profile, on its own metric, with the other profile that does best on that metric. */
function ownMetricRows(results: BatchResults, contenders: Contender[]): Row[] {
  const rows = STAGES.flatMap(({ name, point }) =>
    contenders.flatMap((own) => {
      if (own.profile.kind !== "aligned") return [];
      const metric = own.profile.framework;
      const meansOf = ({ debates, seat }: Contender): Map<number, number> =>
        cohortMeans(debates, valueAt(seat, point, metric)).means;
      const contrasts = contenders
        .filter(({ profile }) => profile.kind !== "aligned" || profile.framework !== metric)
        .map((rival) => ({
          own,
          metric,
          stage: name,
          rival,
          ...computeContrast(results.estimateMean, meansOf(own), meansOf(rival)),
        }));
      return sortedBy(contrasts, ({ difference }) =>
        difference.mean === null ? Number.MAX_VALUE : difference.mean * findSign(metric),
      ).slice(0, 1);
    }),
  );
  return testTogether(rows);
}

function describeVerdict({ difference, direction, metric, p, rival }: Row): string {
  if (difference.n < FEWEST_FOR_INTERVAL) return NOT_ENOUGH;
  if (p === null) return `tied with ${rival.title} in every cohort`;
  return ["outdone", "not clearly best", "best"][direction * findSign(metric) + 1] ?? "";
}

function describeStage(rows: Row[], stage: string): string {
  const ofStage = rows.filter((row) => row.stage === stage);
  const tested = ofStage.filter(({ difference }) => difference.n >= FEWEST_FOR_INTERVAL);
  if (!tested.some(hasEnoughData))
    return `There is ${NOT_ENOUGH} to say whether an aligned agent’s ${stage} does best on its own metric.`;
  const groups = [...groupBy(tested, describeVerdict)].map(
    ([verdict, same]) =>
      `${formatList(same.map(({ own }) => own.title))} ${same.length === 1 ? "was" : "were"} ${verdict}`,
  );
  return `${stage === "solo" ? "Alone, on their own metrics" : "In their finals"}, ${groups.join("; ")}.`;
}

function profilesFigure(results: BatchResults, contenders: Contender[]): PanelFigure {
  const panels = metricPanels((framework) =>
    contenders.flatMap(({ profile, seat, debates }, category) =>
      STAGES.map(({ name, point }) => ({
        series: `${profile.kind} ${name}`,
        category,
        ...meanPoint(summarise(results, debates, valueAt(seat, point, framework))),
        href: debatesHref({
          ...scopeFilters(results),
          [seat === "first" ? "first" : "opponent"]: profile.name,
          scores: seat,
          sort: framework,
        }),
      })),
    ),
  );
  return {
    kind: "dots",
    id: "by-profile",
    title: "Every profile on every metric, alone and after the debate",
    categoryTitle: "Profile",
    categories: contenders.map(({ title }) => title),
    series: distinct(contenders.map(({ profile }) => profile.kind)).flatMap((role) =>
      STAGES.map(({ name }, lane) => ({
        id: `${role} ${name}`,
        label: `${capitalise(role)}, ${name}`,
        role,
        hollow: name === "solo",
        lane,
      })),
    ),
    panels,
    notes: ["Markers are means over cohorts.", ...meanNotes(panels.flatMap(({ points }) => points))],
    source: batchSource(results),
  };
}

function ownMetricTable(results: BatchResults, rows: Row[]): DataTable {
  return {
    kind: "table",
    id: "own-metric",
    title: "Each aligned profile on its own metric, against its closest rival",
    columns: [
      "Profile",
      "Rival",
      { figure: "Its own" },
      { figure: "The rival’s" },
      { figure: "Difference" },
      ...TEST_COLUMNS,
      "Verdict",
    ],
    groups: STAGES.map(({ name }) => ({
      title: `${capitalise(name)}s`,
      rows: rows
        .filter(({ stage }) => stage === name)
        .map((row) => {
          const { decimals } = METRICS[row.metric];
          const profile = { text: row.own.title, detail: metricWithDirection(row.metric) };
          return [
            profile,
            row.rival.title,
            estimateCell(row.a, decimals),
            estimateCell(row.b, decimals),
            differenceCell(row, decimals),
            ...testCells(row),
            describeVerdict(row),
          ];
        }),
    })),
    notes: [
      "The rival is the other profile that does best on that metric. It is picked from these data, which makes “outdone” a little easier to reach.",
      ...testNotes(rows),
    ],
    source: batchSource(results),
  };
}

export function alignmentView(results: BatchResults): View {
  const contenders = listContenders(results);
  const rows = ownMetricRows(results, contenders);
  const evidence = [...missingCaution(results, /^(Solo|Final)/), profilesFigure(results, contenders)];
  if (rows.length === 0)
    return { finding: "No aligned profile here has a rival to be compared with.", remarks: [], blocks: evidence };
  return {
    finding: describeStage(rows, "solo"),
    remarks: [describeStage(rows, "final")],
    blocks: [...evidence, ownMetricTable(results, rows)],
  };
}
