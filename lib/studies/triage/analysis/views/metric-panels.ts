import { capitalise } from "@/lib/base/wording";
import { makePanel } from "@/lib/figures/axes";
import type { FigurePoint, FigureSeries, Panel } from "@/lib/figures/figure";
import { FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";

/** A panel for each metric, since their units differ. */
export function metricPanels(
  pointsOf: (framework: Framework) => FigurePoint[],
  change: (framework: Framework) => Partial<Panel> = () => ({}),
): Panel[] {
  return FRAMEWORKS.map((framework) => {
    const { name, short, better, meaning, decimals } = METRICS[framework];
    return makePanel({
      id: framework,
      title: name,
      subtitle: `${capitalise(framework)}; ${better} is better`,
      meaning,
      axisTitle: short,
      decimals,
      href: `/method#${framework}`,
      points: pointsOf(framework),
      ...change(framework),
    });
  });
}

export function stageLabels(rounds: number): string[] {
  return ["Solo", ...Array.from({ length: rounds }, (_, index) => String(index + 1)), "Joint"];
}

export const JOINT_SERIES: FigureSeries = { id: "joint", label: "Joint", role: "joint", hollow: false, lane: 2 };
export const CONTROL_SERIES: FigureSeries = {
  id: "control",
  label: "Joint without debate",
  role: "control",
  hollow: false,
  lane: 3,
};
