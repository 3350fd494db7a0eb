import { capitalise } from "@/lib/base/wording";
import { withSharedAxes } from "@/lib/figures/axes";
import type { PanelFigure } from "@/lib/figures/figure";
import { formatNumber } from "@/lib/figures/figure-table";
import type { View } from "@/lib/figures/view";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { contrastWithin, hasEnoughData, testTogether } from "@/lib/studies/triage/analysis/contrasts";
import { findSide } from "@/lib/studies/triage/analysis/gains";
import { distanceMoved, measureDrift, valueAt } from "@/lib/studies/triage/analysis/measures";
import { pairingTitle, poolPairings, type Pairing } from "@/lib/studies/triage/analysis/pairings";
import { SEATS } from "@/lib/studies/triage/protocol/debate";
import { meansFigure, pairingLabels, type Position } from "./batch-figures";
import { missingCaution } from "./captions";
import { estimateWords } from "./cells";
import { stageLabels } from "./metric-panels";

function roundFigures(results: BatchResults, pairings: Pairing[]): PanelFigure[] {
  const categories = stageLabels(results.snapshot.protocol.rounds);
  const figures = pairings.map((pairing, index) => {
    const positions = categories.flatMap((_, point) =>
      (point === categories.length - 1 ? (["joint"] as const) : SEATS).map((series): Position => ({
        pairing,
        series,
        category: point,
        measure: (framework) => valueAt(series, point, framework),
      })),
    );
    const title = `${pairingTitle(pairing)}, over the rounds`;
    return meansFigure(
      results,
      { kind: "lines", id: `by-round-${index + 1}`, title, categoryTitle: "Round", categories },
      positions,
    );
  });
  return withSharedAxes(figures);
}

function driftFigure(results: BatchResults, pairings: Pairing[]): PanelFigure {
  return meansFigure(
    results,
    {
      kind: "dots",
      id: "drift",
      title: "Drift: each agent’s final minus its solo",
      categoryTitle: "Opponent",
      categories: pairingLabels(pairings),
    },
    pairings.flatMap((pairing, category) =>
      SEATS.map((series): Position => ({
        pairing,
        series,
        category,
        measure: (framework) => measureDrift(series, framework),
      })),
    ),
    (framework) => ({
      subtitle: `${capitalise(framework)}; above 0 is fairer than alone`,
      axisTitle: "Change in share of the best",
      decimals: 3,
      reference: 0,
    }),
  );
}

export function roundsView(results: BatchResults): View {
  const pairings = poolPairings(results);
  const moves = testTogether(
    pairings.map((pairing) => ({
      pairing,
      ...contrastWithin(results, pairing.debates, distanceMoved("first"), distanceMoved("second")),
    })),
  );
  const tested = moves.filter(hasEnoughData);
  const sentences = tested.map((move) => {
    const [first, second] = [move.pairing.firstLabel, capitalise(move.pairing.second.name)];
    return [
      `${second} moved further than ${first}.`,
      `Neither ${first} nor ${second} clearly moved further.`,
      `${first} moved further than ${second}.`,
    ][findSide(move) + 1];
  });
  return {
    finding: sentences.join(" ") || "There is not enough data to say who moved whom.",
    remarks: tested.map(
      ({ pairing, a, b }) =>
        `${pairingTitle(pairing)}: from solo to final, the first agent’s six shares moved on average by ${estimateWords(a, 3, formatNumber)}, and the second’s by ${estimateWords(b, 3, formatNumber)}.`,
    ),
    blocks: [
      ...missingCaution(results, /^(Solo|Final)/),
      ...roundFigures(results, pairings),
      driftFigure(results, pairings),
    ],
  };
}
