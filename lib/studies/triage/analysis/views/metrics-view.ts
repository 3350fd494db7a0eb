import { groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import { withSharedAxes } from "@/lib/figures/axes";
import type { FigureSeries, PanelFigure } from "@/lib/figures/figure";
import { formatShare } from "@/lib/figures/shade";
import type { View } from "@/lib/figures/view";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { valueAt } from "@/lib/studies/triage/analysis/measures";
import { groupByPairing, nameOthers, type Pairing } from "@/lib/studies/triage/analysis/pairings";
import { METRIC_RANGES, summarise } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { isCommittee, listSeats } from "@/lib/studies/triage/protocol/seats";
import type { Series } from "@/lib/studies/triage/scoring/scored-allocations";
import { distinctSeries, seatSeries } from "./batch-figures";
import { batchSource, pairingFilters } from "./captions";
import { meanNotes, meanPoint } from "./cells";
import { JOINT_SERIES, metricPanels } from "./metric-panels";

function finalsFigure(results: BatchResults, pairings: Pairing[], index: number): PanelFigure {
  const everySeries: Series[] = [...listSeats(results), "joint"];
  const findSeries = ({ firstKind, others }: Pairing, series: Series): FigureSeries =>
    series === "joint"
      ? JOINT_SERIES
      : seatSeries(results, series, others.find(({ seat }) => seat === series)?.profile.kind ?? firstKind);
  const panels = metricPanels((framework) =>
    pairings.flatMap((pairing, category) =>
      everySeries.map((series) => ({
        ...{ series: findSeries(pairing, series).id, category },
        ...meanPoint(summarise(pairing.debates, valueAt(series, "final", framework), METRIC_RANGES[framework])),
        href: debatesHref({ ...pairingFilters(results, pairing), scores: series, sort: framework }),
      })),
    ),
  );
  return {
    kind: "dots",
    id: `by-framework-${index + 1}`,
    title: `Final and joint allocations ${isCommittee(results) ? "with" : "against"} ${nameOthers(itemAt(pairings, 0))}`,
    categoryTitle: "First agent",
    categories: pairings.map(({ firstLabel }) => firstLabel),
    series: distinctSeries(pairings.flatMap((pairing) => everySeries.map((series) => findSeries(pairing, series)))),
    panels,
    notes: meanNotes(panels.flatMap(({ points }) => points)),
    source: batchSource(results),
  };
}

function describeFrameworks(results: BatchResults): string {
  const floors = results.first.flatMap(({ profile, index }) => {
    const { mean, n } = summarise(
      results.debates.filter(({ input }) => input.first === index),
      valueAt("first", "final", "rawlsian"),
      METRIC_RANGES.rawlsian,
    );
    return mean === null || n < FEWEST_UNITS ? [] : [{ title: profileTitle(profile), mean }];
  });
  const levels = [
    ...groupBy(
      sortedBy(floors, ({ mean }) => mean),
      ({ mean }) => formatShare(mean),
    ),
  ];
  const [lowest, ...others] = levels.map(
    ([share, tied]) => `${share} for ${formatList(tied.map(({ title }) => title))}`,
  );
  if (!lowest)
    return `No first agent has feasible finals on ${FEWEST_UNITS} cohorts, so there is not enough data to compare frameworks.`;
  const range = others.length === 0 ? `was ${lowest}` : `ran from ${lowest} to ${others.at(-1)}`;
  return `In the first agents’ finals, the mean share of needs met for the worst-served patient ${range}.`;
}

export function metricsView(results: BatchResults): View {
  return {
    finding: describeFrameworks(results),
    remarks: ["These means describe, and are not tested here."],
    blocks: withSharedAxes(
      [...groupBy(groupByPairing(results), nameOthers).values()].map((pairings, index) =>
        finalsFigure(results, pairings, index),
      ),
    ),
  };
}
