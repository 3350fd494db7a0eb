import { distinct } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import type { FigurePoint, FigureSeries, Panel, PanelFigure } from "@/lib/figures/figure";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import type { Measure } from "@/lib/studies/triage/analysis/measures";
import { pairingTitle, type Pairing } from "@/lib/studies/triage/analysis/pairings";
import { summarise } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import type { Framework } from "@/lib/studies/triage/scoring/frameworks";
import { SERIES, type Series } from "@/lib/studies/triage/scoring/scored-allocations";
import { batchSource, pairingFilters } from "./captions";
import { meanNotes, meanPoint } from "./cells";
import { candidateSeries, metricPanels } from "./metric-panels";

export function makeSeries(pairing: Pairing, series: Series, all: Pairing[]): FigureSeries {
  if (series === "joint") return candidateSeries("joint", 2);
  const role = series === "first" ? pairing.firstKind : pairing.second.kind;
  const hollow = series === "second" && all.some(({ firstKind }) => firstKind === role);
  return {
    id: `${series}-${role}`,
    label: `${capitalise(role)}, ${series} agent`,
    role,
    hollow,
    lane: SERIES.indexOf(series),
  };
}

export function distinctSeries(all: FigureSeries[]): FigureSeries[] {
  return [...new Map(all.map((series) => [series.id, series])).values()].sort((a, b) => a.lane - b.lane);
}

/** Labels name only the opponent if every pairing has the same first agent. */
export function pairingLabels(pairings: Pairing[]): string[] {
  const isOneGroup = distinct(pairings.map(({ firstLabel }) => firstLabel)).length === 1;
  return pairings.map((pairing) => (isOneGroup ? capitalise(pairing.second.name) : pairingTitle(pairing)));
}

/** One marker in each of the six panels. */
export interface Position {
  pairing: Pairing;
  series: Series;
  category: number;
  measure(framework: Framework): Measure;
}

export function meansFigure(
  results: BatchResults,
  frame: Pick<PanelFigure, "kind" | "id" | "title" | "categoryTitle" | "categories">,
  positions: Position[],
  changePanel?: (framework: Framework) => Partial<Panel>,
): PanelFigure {
  const pairings = distinct(positions.map(({ pairing }) => pairing));
  const pointsOf = (framework: Framework): FigurePoint[] =>
    positions.map(({ pairing, series, category, measure }) => ({
      series: makeSeries(pairing, series, pairings).id,
      category,
      ...meanPoint(summarise(results, pairing.debates, measure(framework))),
      href: debatesHref({ ...pairingFilters(results, pairing), scores: series, sort: framework }),
    }));
  const panels = metricPanels(pointsOf, changePanel);
  return {
    ...frame,
    series: distinctSeries(positions.map(({ pairing, series }) => makeSeries(pairing, series, pairings))),
    panels,
    notes: ["Markers are means over cohorts.", ...meanNotes(panels.flatMap(({ points }) => points))],
    source: batchSource(results),
  };
}
