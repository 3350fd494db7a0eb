import { capitalise } from "@/lib/base/wording";
import { findExtent, ticksAround } from "@/lib/figures/axes";
import type { FigurePoint, FigureSeries, Panel } from "@/lib/figures/figure";
import { CANDIDATE_WORDS, type Candidate } from "@/lib/studies/triage/analysis/measures";
import { FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";

/** Adds axis ticks that span the panel's points and its reference line. */
export function makePanel(panel: Omit<Panel, "ticks">): Panel {
  return { ...panel, ticks: ticksAround([...findExtent(panel.points), panel.reference ?? []].flat()) };
}

/** A panel for each metric, since their units differ. */
export function metricPanels(
  pointsOf: (framework: Framework) => FigurePoint[],
  change: (framework: Framework) => Partial<Panel> = () => ({}),
): Panel[] {
  return FRAMEWORKS.map((framework) => {
    const { name, short, better, meaning, decimals } = METRICS[framework];
    const subtitle = `${capitalise(framework)}; ${better} is better`;
    return makePanel({
      id: framework,
      title: name,
      subtitle,
      meaning,
      axisTitle: short,
      decimals,
      href: `/method#${framework}`,
      points: pointsOf(framework),
      ...change(framework),
    });
  });
}

/** As shares the six metrics can stand on one axis. */
export const SHARE_CATEGORIES: string[] = FRAMEWORKS.map(
  (framework) => `${capitalise(framework)} (${METRICS[framework].short})`,
);

export function stageLabels(rounds: number): string[] {
  return ["Solo", ...Array.from({ length: rounds }, (_, index) => String(index + 1)), "Joint"];
}

export function candidateSeries(candidate: Candidate, lane: number): FigureSeries {
  const role = candidate === "joint" ? "joint" : "control";
  return {
    id: candidate,
    label: CANDIDATE_WORDS[candidate],
    role,
    hollow: candidate.endsWith("reflection"),
    turned: candidate === "second/reflection",
    lane,
  };
}
