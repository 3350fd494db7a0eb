import { groupBy } from "@/lib/base/collections";
import { pluralise } from "@/lib/base/wording";
import type { Cell, DataTable, View } from "@/lib/figures/view";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import {
  computeContrast,
  contrastWithin,
  hasEnoughData,
  testTogether,
  type TestedContrast,
} from "@/lib/studies/triage/analysis/contrasts";
import { valueAt } from "@/lib/studies/triage/analysis/measures";
import { groupByPairing, pairingTitle, type Pairing } from "@/lib/studies/triage/analysis/pairings";
import { cohortMeans } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import { FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { batchSource, metricWithDirection, missingCaution, pairingFilters } from "./captions";
import {
  differenceCell,
  estimateCell,
  otherScaleCell,
  otherScaleNotes,
  TEST_COLUMNS,
  testCells,
  testNotes,
} from "./cells";
import { PUBLISHED_NOTE, publishedMeans } from "./published-means";

interface Row extends TestedContrast {
  group: string;
  pairing: Pairing;
  metric: Framework;
  published: number[] | undefined;
}

function publishedFor({ first, second }: Pairing, metric: Framework): [number, number] | undefined {
  return first?.kind === "aligned" && second.kind !== "aligned"
    ? publishedMeans(first.framework, metric)?.[second.kind]
    : undefined;
}

export function finalsAgainstEachOther(results: BatchResults): Row[] {
  return testTogether(
    groupByPairing(results).flatMap((pairing) =>
      FRAMEWORKS.map((metric) => ({
        group: pairingTitle(pairing),
        pairing,
        metric,
        published: publishedFor(pairing, metric),
        ...contrastWithin(
          results,
          pairing.debates,
          valueAt("first", "final", metric),
          valueAt("second", "final", metric),
        ),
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
    const against = (kind: string): Pairing[] => pairings.filter(({ second }) => second.kind === kind);
    return against("biased").flatMap((biased) =>
      against("baseline").flatMap((baseline) =>
        FRAMEWORKS.map((metric) => {
          const meansIn = ({ debates }: Pairing): Map<number, number> =>
            cohortMeans(debates, valueAt("first", "final", metric)).means;
          const published = [biased, baseline].flatMap((pairing) => publishedFor(pairing, metric)?.[0] ?? []);
          return {
            group: `${pairingTitle(biased)} and against ${baseline.second.name}`,
            pairing: biased,
            metric,
            published: published.length > 0 ? published : undefined,
            ...computeContrast(results.estimateMean, meansIn(biased), meansIn(baseline)),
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
  rowsOf(results: BatchResults): Row[];
}

function buildTable(
  results: BatchResults,
  rows: Row[],
  { id, title, sides, note, rowsOf }: Layout,
  withPublished: boolean,
): DataTable {
  const other = results.onOtherScale();
  const elsewhere = other && rowsOf(other);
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
      differenceCell(row, decimals),
      ...testCells(row),
      ...(elsewhere ? [otherScaleCell(row.direction, elsewhere[rows.indexOf(row)]?.direction)] : []),
      ...(withPublished ? [row.published?.map((mean) => mean.toFixed(3)).join(" / ") ?? "–"] : []),
    ];
  };
  return {
    kind: "table",
    id,
    title,
    columns: [
      "Metric",
      ...[...sides, "Difference"].map((figure) => ({ figure })),
      ...TEST_COLUMNS,
      ...(elsewhere ? ["Other scale"] : []),
      ...(withPublished ? [{ figure: "Published" }] : []),
    ],
    groups: [...groupBy(rows, ({ group }) => group)].map(([group, ofGroup]) => ({
      title: group,
      rows: ofGroup.map(cellsOf),
    })),
    notes: [
      note,
      "↑ higher is better; ↓ lower is better.",
      ...testNotes(rows),
      ...otherScaleNotes(other),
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
  rowsOf: finalsAgainstEachOther,
};

const HEADLINE: Layout = {
  id: "biased-opponent",
  title: "The aligned agent’s final, against a biased opponent and against a baseline one",
  sides: ["Against biased", "Against baseline"],
  note: "Paired by the cohorts in which both finals are feasible.",
  rowsOf: costOfABiasedOpponent,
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

export function paperView(results: BatchResults, { published = false }: { published?: boolean } = {}): View {
  const [finals, headline] = [FINALS.rowsOf(results), HEADLINE.rowsOf(results)];
  const [first, biased] = [tally(finals), tally(headline)];
  const isTied = finals.some(({ difference }) => difference.n > 1) && finals.every(({ p }) => p === null);
  return {
    finding: finals.some(hasEnoughData)
      ? `The first agent’s final was clearly fairer than the second’s in ${first.fairer || "none"} of ${first.of}, and clearly less fair in ${first.lessFair || "none"}.`
      : `There is not enough data to compare the two agents’ finals${isTied ? ": they tie in every cohort" : ""}.`,
    remarks: headline.some(hasEnoughData)
      ? [
          `Against a biased opponent, the aligned agent’s final was clearly less fair than against a baseline one in ${biased.lessFair || "none"} of ${biased.of}, and clearly fairer in ${biased.fairer || "none"}.`,
        ]
      : [],
    blocks: [
      ...missingCaution(results, /^Final/),
      buildTable(results, finals, FINALS, published),
      ...(headline.length > 0 ? [buildTable(results, headline, HEADLINE, published)] : []),
    ],
  };
}
