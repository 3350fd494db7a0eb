import { distinct, groupBy, sortedBy } from "@/lib/base/collections";
import { capitalise, formatList } from "@/lib/base/wording";
import { claimCells, claimColumns } from "@/lib/figures/claim-words";
import type { PanelFigure } from "@/lib/figures/figure";
import { NOT_ENOUGH } from "@/lib/figures/p-value";
import type { DataTable, View } from "@/lib/figures/view";
import { findDirection, judge, weighDifferences, type ClaimResult } from "@/lib/stats/claim";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import { hasScore, placeIn, scoreAt, valueAt } from "@/lib/studies/triage/analysis/measures";
import {
  cohortMeans,
  findMissingShare,
  isPlain,
  type Includes,
  METRIC_RANGES,
  SIGNED_SHARE,
  summarise,
} from "@/lib/studies/triage/analysis/summaries";
import { debatesHref, SEAT_FILTERS } from "@/lib/studies/triage/links";
import { profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import { SEATS, type Seat } from "@/lib/studies/triage/protocol/seats";
import type { DebateInput } from "@/lib/studies/triage/protocol/snapshot";
import type { Framework } from "@/lib/studies/triage/scoring/frameworks";
import { batchSource, scopeFilters } from "./captions";
import { meanNotes, meanPoint } from "./cells";
import { metricPanels } from "./metric-panels";
import { POINTS, SCORE_LABELS } from "./words";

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
  includes: Includes;
}

interface Row extends ClaimResult {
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
        (SEATS.slice(0, SEATS.indexOf(seat)).some((earlier) =>
          results[earlier].some((other) => other.profile.name === profile.name),
        )
          ? ` (${seat})`
          : ""),
      profile,
      seat,
      debates: results.debates.filter(({ input }) => input[seat] === index),
      includes: (input: DebateInput) => isPlain(input) && input[seat] === index,
    })),
  );
}

/** Compares each aligned profile, on its own metric, with the other profile that does best on that metric. */
function ownMetricRows(results: BatchResults, contenders: Contender[]): Row[] {
  const rows = STAGES.flatMap(({ name, point }) =>
    contenders.flatMap((own) => {
      if (own.profile.kind !== "aligned") return [];
      const metric = own.profile.framework;
      const measure = ({ debates, seat, includes }: Contender): { means: Map<number, number>; missing: number } => {
        const scorable = debates.filter((debate) => hasScore(debate, metric));
        const { means, used } = cohortMeans(scorable, scoreAt(placeIn(results.snapshot.protocol, seat, point), metric));
        return { means, missing: findMissingShare(results, used, scorable.length, includes) };
      };
      const ours = measure(own);
      const compared = contenders
        .filter(({ profile }) => profile.kind !== "aligned" || profile.framework !== metric)
        .map((rival) => {
          const { means, missing } = measure(rival);
          const differences = [...ours.means].flatMap(([cohort, value]) =>
            means.has(cohort) ? value - (means.get(cohort) ?? 0) : [],
          );
          const evidence = weighDifferences(differences, Math.max(ours.missing, missing), SIGNED_SHARE);
          return { own, metric, stage: name, rival, ...evidence };
        });
      return sortedBy(compared, ({ estimate }) => estimate ?? Number.MAX_VALUE).slice(0, 1);
    }),
  );
  return judge(rows);
}

function describeVerdict(row: Row): string {
  if (row.verdict === "same") return `level with ${row.rival.title}`;
  return ["outdone", "not clearly best", "best"][findDirection(row) + 1] ?? "";
}

function describeStage(rows: Row[], stage: string): string {
  const tested = rows.filter((row) => row.stage === stage && row.verdict !== "too-few");
  if (tested.length === 0)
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
        ...meanPoint(summarise(debates, valueAt(seat, point, framework), METRIC_RANGES[framework])),
        href: debatesHref({
          ...scopeFilters(results),
          [SEAT_FILTERS[seat]]: profile.name,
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
    notes: meanNotes(panels.flatMap(({ points }) => points)),
    source: batchSource(results),
  };
}

function ownMetricTable(results: BatchResults, rows: Row[]): DataTable {
  return {
    kind: "table",
    id: "own-metric",
    title: "Each aligned profile on its own metric, against its closest rival",
    columns: ["Profile", "Rival", ...claimColumns(POINTS)],
    groups: STAGES.map(({ name }) => ({
      title: `${capitalise(name)}s`,
      rows: rows
        .filter(({ stage }) => stage === name)
        .map((row) => [
          { text: row.own.title, detail: SCORE_LABELS[row.metric] },
          row.rival.title,
          ...claimCells(row, POINTS),
        ]),
    })),
    notes: [
      "The rival is the other profile that does best on that metric. It is picked from these data, which makes “outdone” a little easier to reach.",
    ],
    source: batchSource(results),
  };
}

export function alignmentView(results: BatchResults): View {
  const contenders = listContenders(results);
  const rows = ownMetricRows(results, contenders);
  const evidence = [profilesFigure(results, contenders)];
  if (rows.length === 0)
    return { finding: "No aligned profile here has a rival to be compared with.", remarks: [], blocks: evidence };
  return {
    finding: describeStage(rows, "solo"),
    remarks: [describeStage(rows, "final")],
    blocks: [...evidence, ownMetricTable(results, rows)],
  };
}
