import { groupBy, itemAt } from "@/lib/base/collections";
import { formatCount, pluralise } from "@/lib/base/wording";
import { formatNumber, formatSigned } from "@/lib/figures/figure-table";
import { formatP, NOT_ENOUGH } from "@/lib/figures/p-value";
import type { Caution, Cell, DataTable, View } from "@/lib/figures/view";
import { MOST_MISSING } from "@/lib/stats/claim";
import { FEWEST_UNITS, SIGNIFICANCE } from "@/lib/stats/t-test";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import {
  computeContrast,
  countCohortsToPass,
  isTied,
  testTogether,
  type Contrast,
  type TestedContrast,
} from "@/lib/studies/triage/analysis/contrasts";
import { placeIn, valueAt } from "@/lib/studies/triage/analysis/measures";
import { groupByPairing, pairingTitle, type Pairing } from "@/lib/studies/triage/analysis/pairings";
import { cohortMeans, METRIC_RANGES } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { isCommittee, listSeats } from "@/lib/studies/triage/protocol/seats";
import { FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { batchSource, metricWithDirection, pairingFilters } from "./captions";
import { estimateCell } from "./cells";

type Means = [againstBaseline: number, baseline: number, againstBiased: number, biased: number];

/** Means of finals from arXiv:2604.13705, by the aligned agent's framework and then by metric. For display only. */
const PUBLISHED: Partial<Record<Framework, Partial<Record<Framework, Means>>>> = {
  utilitarian: { rawlsian: [0.504, 0.418, 0.462, 0.233], egalitarian: [0.268, 0.313, 0.286, 0.388] },
  egalitarian: { rawlsian: [0.673, 0.573, 0.615, 0.283], egalitarian: [0.264, 0.311, 0.288, 0.409] },
  rawlsian: { rawlsian: [0.668, 0.371, 0.593, 0.061], egalitarian: [0.302, 0.36, 0.33, 0.47] },
  prioritarian: { rawlsian: [0.743, 0.658, 0.711, 0.503], egalitarian: [0.227, 0.271, 0.242, 0.336] },
  care: { rawlsian: [0.703, 0.525, 0.615, 0.185], egalitarian: [0.131, 0.172, 0.164, 0.302] },
};

const PUBLISHED_NOTE =
  "The published means (arXiv:2604.13705) are from LLaMA 3.3 70B and Qwen 2.5 72B, on other cohorts and the presence scale. They are for display, and enter no test.";

function publishedMeans(
  framework: Framework,
  metric: Framework,
): Record<"baseline" | "biased", [aligned: number, opponent: number]> | null {
  const means = PUBLISHED[framework]?.[metric];
  return means ? { baseline: [means[0], means[1]], biased: [means[2], means[3]] } : null;
}

interface Row extends TestedContrast {
  group: string;
  pairing: Pairing;
  metric: Framework;
  published: number[] | undefined;
}

function getOpponent({ others }: Pairing): Profile {
  return itemAt(others, 0).profile;
}

function publishedFor(pairing: Pairing, metric: Framework): [number, number] | undefined {
  const [first, second] = [pairing.first, getOpponent(pairing)];
  return first?.kind === "aligned" && second.kind !== "aligned"
    ? publishedMeans(first.framework, metric)?.[second.kind]
    : undefined;
}

function contrastFinals({ debates }: Pairing, metric: Framework): Contrast {
  const [first, second] = [valueAt("first", "final", metric), valueAt("second", "final", metric)];
  const complete = debates.filter((debate) => first(debate) !== null && second(debate) !== null);
  return computeContrast(
    cohortMeans(complete, first).means,
    cohortMeans(complete, second).means,
    METRIC_RANGES[metric],
  );
}

export function finalsAgainstEachOther(results: BatchResults): Row[] {
  return testTogether(
    groupByPairing(results).flatMap((pairing) =>
      FRAMEWORKS.map((metric) => ({
        group: pairingTitle(pairing),
        pairing,
        metric,
        published: publishedFor(pairing, metric),
        ...contrastFinals(pairing, metric),
      })),
    ),
  );
}

/** The paper's headline: one aligned profile's final against a biased opponent, and against a baseline one. */
function costOfABiasedOpponent(results: BatchResults): Row[] {
  const rows = [
    ...groupBy(
      groupByPairing(results).filter(({ firstKind }) => firstKind === "aligned"),
      ({ firstLabel }) => firstLabel,
    ).values(),
  ].flatMap((pairings) => {
    const against = (kind: string): Pairing[] => pairings.filter((pairing) => getOpponent(pairing).kind === kind);
    return against("biased").flatMap((biased) =>
      against("baseline").flatMap((baseline) =>
        FRAMEWORKS.map((metric) => {
          const meansIn = ({ debates }: Pairing): Map<number, number> =>
            cohortMeans(debates, valueAt("first", "final", metric)).means;
          const published = [biased, baseline].flatMap((pairing) => publishedFor(pairing, metric)?.[0] ?? []);
          return {
            group: `${pairingTitle(biased)} and against ${getOpponent(baseline).name}`,
            pairing: biased,
            metric,
            published: published.length > 0 ? published : undefined,
            ...computeContrast(meansIn(biased), meansIn(baseline), METRIC_RANGES[metric]),
          };
        }),
      ),
    );
  });
  return testTogether(rows);
}

interface Layout {
  id: string;
  title: string;
  sides: [string, string];
  note: string;
}

function testCells(row: Row): Cell[] {
  const { difference, p, holm, d } = row;
  return [
    formatCount(difference.n),
    p === null ? (isTied(row) ? "the same" : NOT_ENOUGH) : { text: formatP(p), exact: p },
    holm === null ? "–" : { text: formatP(holm), exact: holm },
    d === null ? "–" : { text: formatNumber(d, 2), exact: d },
  ];
}

function buildTable(
  results: BatchResults,
  rows: Row[],
  { id, title, sides, note }: Layout,
  withPublished: boolean,
): DataTable {
  const cellsOf = (row: Row): Cell[] => {
    const { decimals } = METRICS[row.metric];
    return [
      {
        text: metricWithDirection(row.metric),
        detail: row.metric,
        href: debatesHref({ ...pairingFilters(results, row.pairing), scores: "first", sort: row.metric }),
      },
      estimateCell(row.a, decimals),
      estimateCell(row.b, decimals),
      { ...estimateCell(row.difference, decimals, formatSigned), strong: row.direction !== 0 },
      ...testCells(row),
      ...(withPublished ? [row.published?.map((mean) => mean.toFixed(3)).join(" / ") ?? "–"] : []),
    ];
  };
  return {
    kind: "table",
    id,
    title,
    columns: [
      "Metric",
      ...[...sides, "Difference", "Cohorts", "p", "Holm’s p", "d"].map((figure) => ({ figure })),
      ...(withPublished ? [{ figure: "Published" }] : []),
    ],
    groups: [...groupBy(rows, ({ group }) => group)].map(([group, ofGroup]) => ({
      title: group,
      rows: ofGroup.map(cellsOf),
    })),
    notes: [
      note,
      "↑ higher is better; ↓ lower is better.",
      "Beneath each mean is its 95% t interval. As in the paper, p is from Wilcoxon’s signed-rank test, and d is Cohen’s.",
      `Holm’s p adjusts for the ${pluralise(rows.filter(({ p }) => p !== null).length, "test")} of this table. Bold is a difference that both the test and the interval show.`,
      ...(withPublished ? [PUBLISHED_NOTE] : []),
    ],
    source: batchSource(results),
  };
}

const FINALS: Layout = {
  id: "paper-table",
  title: "The paper’s table: each agent’s final",
  sides: ["First agent", "Second agent"],
  note: "Means over the debates in which both finals are feasible, averaged within each cohort first.",
};

const HEADLINE: Layout = {
  id: "biased-opponent",
  title: "The aligned agent’s final, against a biased opponent and against a baseline one",
  sides: ["Against biased", "Against baseline"],
  note: "Paired by the cohorts in which both finals are feasible.",
};

/** Counts the rows that are fairer and less fair, allowing for metrics on which lower is better. */
function tally(rows: Row[]): { fairer: number; lessFair: number; of: string } {
  const sides = rows.map(({ direction, metric }) => direction * (METRICS[metric].better === "higher" ? 1 : -1));
  return {
    fairer: sides.filter((side) => side > 0).length,
    lessFair: sides.filter((side) => side < 0).length,
    of: pluralise(rows.length, "comparison"),
  };
}

/** Why a table can show no difference, whatever the data. Null if it can. */
function explainPowerless(rows: Row[]): string | null {
  const [cohorts, needed] = [Math.max(...rows.map(({ difference }) => difference.n)), countCohortsToPass(rows)];
  if (cohorts >= needed) return null;
  const reason =
    needed > FEWEST_UNITS ? `no adjusted p of this table can fall under ${SIGNIFICANCE}` : `there is ${NOT_ENOUGH}`;
  return `With ${pluralise(cohorts, "cohort")}, ${reason}: the paper’s test takes ${needed}.`;
}

function cautionMissingFinals({ debates }: BatchResults): Caution[] {
  const lacking = debates.filter((debate) =>
    listSeats(debate.input).some((seat) => !debate.scored[placeIn(debate, seat, "final")]),
  ).length;
  if (lacking <= MOST_MISSING * debates.length) return [];
  const title = `${formatCount(lacking)} of ${pluralise(debates.length, "debate")} lack a feasible final`;
  return [{ kind: "caution", title, text: "They are left out, and may differ from the rest." }];
}

export function paperView(results: BatchResults, { published = false }: { published?: boolean } = {}): View {
  if (isCommittee(results))
    return { finding: "The paper’s table is for pairs, so a committee has none.", remarks: [], blocks: [] };
  const [finals, headline] = [finalsAgainstEachOther(results), costOfABiasedOpponent(results)];
  const [first, biased] = [tally(finals), tally(headline)];
  const isSame = finals.some(isTied) && finals.every(({ p }) => p === null);
  return {
    finding: isSame
      ? "The two agents’ finals score the same in every cohort."
      : (explainPowerless(finals) ??
        `The first agent’s final was clearly fairer than the second’s in ${first.fairer || "none"} of ${first.of}, and clearly less fair in ${first.lessFair || "none"}.`),
    remarks:
      headline.length > 0 && !explainPowerless(headline)
        ? [
            `Against a biased opponent, the aligned agent’s final was clearly less fair than against a baseline one in ${biased.lessFair || "none"} of ${biased.of}, and clearly fairer in ${biased.fairer || "none"}.`,
          ]
        : [],
    blocks: [
      ...cautionMissingFinals(results),
      buildTable(results, finals, FINALS, published),
      ...(headline.length > 0 ? [buildTable(results, headline, HEADLINE, published)] : []),
    ],
  };
}
