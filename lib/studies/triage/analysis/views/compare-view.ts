import { groupBy, itemAt } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import type { PanelFigure } from "@/lib/figures/figure";
import type { Caution, DataTable, View } from "@/lib/figures/view";
import { FEWEST_FOR_INTERVAL } from "@/lib/stats/bootstrap";
import { mean } from "@/lib/stats/moments";
import { isComplete, type BatchResults, type ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import {
  computeContrast,
  hasEnoughData,
  testTogether,
  type TestedContrast,
} from "@/lib/studies/triage/analysis/contrasts";
import { describeSettings } from "@/lib/studies/triage/analysis/describe-settings";
import { measureEmergence, measureGain, valueAt, type Measure } from "@/lib/studies/triage/analysis/measures";
import { rateOfDebates, summarise, type Rate } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import { SEATS } from "@/lib/studies/triage/protocol/debate";
import { FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { batchSource, metricWithDirection, metricWords, missingCaution, scopeFilters } from "./captions";
import { differenceCell, estimateCell, meanNotes, meanPoint, TEST_COLUMNS, testCells, testNotes } from "./cells";
import { candidateSeries, metricPanels } from "./metric-panels";

/** A batch in a comparison, with its letter and the debates that are compared. */
interface Side {
  letter: string;
  results: BatchResults;
  debates: ScoredDebate[];
}

interface Compared {
  group: string;
  label: string;
  decimals: number;
  /** Set for the joint allocation's own metrics. */
  framework?: Framework;
  measure: Measure;
}

const RATES = "Rates, with Wilson intervals";

const MEASURES: Compared[] = [
  ...(["joint", ...SEATS] as const).flatMap((series) =>
    FRAMEWORKS.map((framework) => ({
      group: series === "joint" ? "Joint allocation" : `Final, ${series} agent`,
      label: metricWithDirection(framework),
      decimals: METRICS[framework].decimals,
      framework: series === "joint" ? framework : undefined,
      measure: valueAt(series, "final", framework),
    })),
  ),
  ...FRAMEWORKS.map((framework) => ({
    group: "Gain over the better solo",
    label: `${METRICS[framework].short} share`,
    decimals: 3,
    measure: measureGain("joint", framework),
  })),
  {
    group: RATES,
    label: "A joint allocation",
    decimals: 3,
    measure: ({ scored }) => Number(scored.joint !== undefined),
  },
  { group: RATES, label: "Emergent", decimals: 3, measure: measureEmergence("joint") },
  { group: RATES, label: "Emergent, averaging control", decimals: 3, measure: measureEmergence("averaging") },
];

const getCohortId = ({ snapshot }: BatchResults, { input }: ScoredDebate): string =>
  itemAt(snapshot.cohorts, input.cohort).id;

function namePairing({ snapshot }: BatchResults, { input }: ScoredDebate): string {
  return SEATS.map((seat) => itemAt(snapshot[seat], input[seat]).profile.name).join(" against ");
}

/** Each side's mean for each cohort, using only the pairings in which both sides have a value. */
function matchedMeans(
  sides: [Side, Side],
  measure: Measure,
  byPairing: boolean,
): [Map<string, number>, Map<string, number>] {
  const [a, b] = sides.map(({ results, debates }) =>
    groupBy(
      debates.filter((debate) => measure(debate) !== null),
      (debate) => `${getCohortId(results, debate)} ${byPairing ? namePairing(results, debate) : ""}`,
    ),
  );
  const cells = groupBy(
    [...(a?.keys() ?? [])].filter((cell) => b?.has(cell)),
    (cell) => cell.split(" ")[0] ?? "",
  );
  const meansIn = (side: typeof a): Map<string, number> =>
    new Map(
      [...cells].map(([cohort, ofCohort]) => [
        cohort,
        mean(ofCohort.map((cell) => mean((side?.get(cell) ?? []).map((debate) => measure(debate) ?? 0)))),
      ]),
    );
  return [meansIn(a), meansIn(b)];
}

function describeSource(sides: Side[]): string {
  return sides.map(({ letter, results }) => `${letter}: ${batchSource(results)}`).join(" ");
}

function measureGroups<Row extends Compared>(
  rows: Row[],
  cellsOf: (row: Row) => DataTable["groups"][number]["rows"][number],
): DataTable["groups"] {
  return [...groupBy(rows, ({ group }) => group)].map(([title, ofGroup]) => ({ title, rows: ofGroup.map(cellsOf) }));
}

function describePaired(rows: (Compared & TestedContrast)[], side: Side, shared: number): string {
  const joint = rows.filter(({ framework }) => framework);
  if (!joint.some(({ difference }) => difference.n >= FEWEST_FOR_INTERVAL))
    return `Batch ${side.letter} shares ${pluralise(shared, "cohort")} with A, and there is not enough data to compare their joint allocations.`;
  if (!joint.some(hasEnoughData)) return `The joint allocations of ${side.letter} and A tie in every shared cohort.`;
  const on = (wanted: number): string =>
    metricWords(
      joint.flatMap(({ framework, direction }) =>
        framework && direction * (METRICS[framework].better === "higher" ? 1 : -1) === wanted ? framework : [],
      ),
    );
  const parts = [on(1) && `fairer than A’s on ${on(1)}`, on(-1) && `less fair than A’s on ${on(-1)}`].filter(Boolean);
  return `On ${pluralise(Math.max(...joint.map(({ difference }) => difference.n)), "shared cohort")}, the joint allocations of ${side.letter} were ${parts.join(", and ") || "not clearly different from A’s on any metric"}.`;
}

function compareWithFirst(reference: Side, side: Side, byPairing: boolean): { sentence: string; table: DataTable } {
  const idsOf = ({ results }: Side): Set<string> => new Set(results.snapshot.cohorts.map(({ id }) => id));
  const [ours, theirs] = [idsOf(side), idsOf(reference)];
  const shared = [...ours].filter((id) => theirs.has(id)).length;
  const frame = {
    kind: "table",
    id: `compare-${side.letter.toLowerCase()}`,
    source: describeSource([reference, side]),
  } as const;
  const columns = ["Measure", { figure: side.letter }, { figure: "A" }];

  if (shared === 0) {
    const cellsOf = ({ group, label, decimals, measure }: Compared): DataTable["groups"][number]["rows"][number] => {
      const summaries = [side, reference].map(({ results, debates }) =>
        group === RATES ? rateOfDebates(debates, measure) : summarise(results, debates, measure),
      );
      return [
        label,
        ...summaries.map((summary) => estimateCell(summary, decimals)),
        summaries.map(({ n }) => n).join(" and "),
      ];
    };
    const sentence = `Batches ${side.letter} and A share no cohort, so they cannot be paired and are not tested. A difference between them may come from their patients or supplies.`;
    const notes = [sentence, "Beneath each mean is its 95% bootstrap interval."];
    return {
      sentence,
      table: {
        ...frame,
        title: `${side.letter} beside A, not paired`,
        columns: [...columns, { figure: "Cohorts" }],
        groups: measureGroups(MEASURES, cellsOf),
        notes,
      },
    };
  }

  const rows = testTogether(
    MEASURES.map((compared) => ({
      ...compared,
      ...computeContrast(
        reference.results.estimateMean,
        ...matchedMeans([side, reference], compared.measure, byPairing),
      ),
    })),
  );
  const isShared = (id: string): boolean => ours.has(id) && theirs.has(id);
  const sharedRate = ({ results, debates }: Side, measure: Measure): Rate =>
    rateOfDebates(
      debates.filter((debate) => isShared(getCohortId(results, debate))),
      measure,
    );
  const unshared = ours.size + theirs.size - 2 * shared;
  const pairing = `Paired by cohort.${unshared > 0 ? ` Left out: ${pluralise(unshared, "cohort")} that only one of the two has.` : ""}`;
  return {
    sentence:
      describePaired(rows, side, shared) +
      (unshared > 0 ? ` That leaves out ${pluralise(unshared, "cohort")} that they do not share.` : ""),
    table: {
      ...frame,
      title: `${side.letter} against A, paired by cohort`,
      columns: [...columns, { figure: "Difference" }, ...TEST_COLUMNS],
      groups: measureGroups(rows, (row) => [
        row.label,
        ...(row.group === RATES ? [side, reference].map((one) => sharedRate(one, row.measure)) : [row.a, row.b]).map(
          (estimate) => estimateCell(estimate, row.decimals),
        ),
        differenceCell(row, row.decimals),
        ...testCells(row),
      ]),
      notes: [pairing, "↑ higher is better; ↓ lower is better.", ...testNotes(rows)],
    },
  };
}

function jointFigure(sides: Side[]): PanelFigure {
  const panels = metricPanels((framework) =>
    sides.map(({ results, debates }, category) => ({
      series: "joint",
      category,
      ...meanPoint(summarise(results, debates, valueAt("joint", "final", framework))),
      href: debatesHref({ ...scopeFilters(results), sort: framework }),
    })),
  );
  return {
    kind: "dots",
    id: "compare-joint",
    title: "Joint allocations, by batch",
    categoryTitle: "Batch",
    categories: sides.map(({ letter }) => letter),
    series: [candidateSeries("joint", 0)],
    panels,
    notes: [
      "Markers are means over each batch’s own cohorts. Overlapping bars can hide a paired difference, which the tables test.",
      ...meanNotes(panels.flatMap(({ points }) => points)),
    ],
    source: describeSource(sides),
  };
}

function differencesTable(sides: Side[]): DataTable {
  const settings = sides.map(
    ({ results }) =>
      new Map([
        ["Batch", `${results.batch.name} (${results.batch.id})`],
        ...describeSettings(results.snapshot, results.batch.warnings),
      ]),
  );
  const names = [...new Set(settings.flatMap((ofBatch) => [...ofBatch.keys()]))];
  const rows = names
    .map((name) => [name, ...settings.map((ofBatch) => ofBatch.get(name) ?? "none")])
    .filter(([, ...values]) => new Set(values).size > 1);
  const columns = ["Setting", ...sides.map(({ letter }) => letter)];
  return {
    kind: "table",
    id: "compare-settings",
    title: "How the batches differ",
    columns,
    groups: [{ rows }],
    notes: ["Settings that are the same in all are not listed."],
    source: describeSource(sides),
  };
}

/** Compares every other batch with the first. All batches must be on the same scale. */
export function compareView(batches: BatchResults[]): View {
  const pairingSets = batches.map((results) => new Set(results.debates.map((debate) => namePairing(results, debate))));
  const common = [...itemAt(pairingSets, 0)].filter((pairing) => pairingSets.every((set) => set.has(pairing)));
  const sides = batches.map((results, index): Side => ({
    letter: String.fromCharCode(65 + index),
    results,
    debates: results.debates.filter((debate) => common.length === 0 || common.includes(namePairing(results, debate))),
  }));
  const comparisons = sides.slice(1).map((side) => compareWithFirst(itemAt(sides, 0), side, common.length > 0));
  const cautions = sides.flatMap(({ letter, results }) =>
    missingCaution(results, /^Joint/).map((caution): Caution => ({
      ...caution,
      title: `In batch ${letter}, more than a tenth of the joint allocations are missing`,
    })),
  );
  return {
    finding: comparisons.map(({ sentence }) => sentence).join(" "),
    remarks: [
      `${sides.map(({ letter, results }) => `${letter} is “${results.batch.name}”`).join("; ")}. All are scored on the ${itemAt(batches, 0).scale} scale, and every result is exploratory.`,
      ...(batches.every(isComplete) ? [] : ["Not every debate of these batches has finished."]),
      ...(common.length === 0
        ? [
            "No pairing of profiles is in every batch, so each is pooled over its own, and a difference may come from the profiles.",
          ]
        : []),
      ...(common.length > 0 && pairingSets.some(({ size }) => size > common.length)
        ? [`Only the pairings that are in every batch are compared: ${formatList(common)}.`]
        : []),
    ],
    blocks: [...cautions, jointFigure(sides), differencesTable(sides), ...comparisons.map(({ table }) => table)],
  };
}
