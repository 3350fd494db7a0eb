import { groupBy, sortedBy } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import { withSharedAxes } from "@/lib/figures/axes";
import type { PanelFigure } from "@/lib/figures/figure";
import { formatShare } from "@/lib/figures/shade";
import type { View } from "@/lib/figures/view";
import { FEWEST_FOR_INTERVAL } from "@/lib/stats/bootstrap";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { valueAt } from "@/lib/studies/triage/analysis/measures";
import { groupByPairing, poolPairings, type Pairing } from "@/lib/studies/triage/analysis/pairings";
import { summarise } from "@/lib/studies/triage/analysis/summaries";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { SERIES } from "@/lib/studies/triage/scoring/scored-allocations";
import { meansFigure, pairingLabels, type Position } from "./batch-figures";
import { missingCaution } from "./captions";

function finalPositions(pairings: Pairing[]): Position[] {
  return pairings.flatMap((pairing, category) =>
    SERIES.map((series): Position => ({
      pairing,
      series,
      category,
      measure: (framework) => valueAt(series, "final", framework),
    })),
  );
}

/** One figure for each opponent. */
export function frameworkFigures(results: BatchResults): PanelFigure[] {
  const figures = [...groupBy(groupByPairing(results), ({ second }) => second.name)].map(
    ([opponent, pairings], index) => {
      const title = `Final and joint allocations against ${opponent}, by framework`;
      const categories = pairings.map(({ firstLabel }) => firstLabel);
      return meansFigure(
        results,
        { kind: "dots", id: `by-framework-${index + 1}`, title, categoryTitle: "First agent", categories },
        finalPositions(pairings),
      );
    },
  );
  return withSharedAxes(figures);
}

function opponentsFigure(results: BatchResults): PanelFigure {
  const pairings = poolPairings(results);
  const title = "Final and joint allocations, by opponent";
  return meansFigure(
    results,
    { kind: "dots", id: "by-opponent", title, categoryTitle: "Opponent", categories: pairingLabels(pairings) },
    finalPositions(pairings),
  );
}

function describeFrameworks(results: BatchResults): string {
  const floors = results.first.flatMap(({ profile, index }) => {
    const { mean, n } = summarise(
      results,
      results.debates.filter(({ input }) => input.first === index),
      valueAt("first", "final", "rawlsian"),
    );
    return mean === null || n < FEWEST_FOR_INTERVAL ? [] : [{ title: profileTitle(profile), mean }];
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
    return `No first agent has feasible finals on ${FEWEST_FOR_INTERVAL} cohorts, so there is not enough data to compare frameworks.`;
  const range = others.length === 0 ? `was ${lowest}` : `ran from ${lowest} to ${others.at(-1)}`;
  return `In the first agents’ finals, the mean share of needs met for the worst-served patient ${range}.`;
}

export function metricsView(results: BatchResults): View {
  return {
    finding: describeFrameworks(results),
    remarks: ["These means describe, and are not tested here. The charts give each one’s n and interval."],
    blocks: [
      ...missingCaution(results, /^(Final|Joint)/),
      ...(results.first.length > 1 ? frameworkFigures(results) : []),
      opponentsFigure(results),
    ],
  };
}
