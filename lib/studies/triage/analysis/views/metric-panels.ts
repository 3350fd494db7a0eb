import { capitalise } from "@/lib/base/wording";
import { makePanel } from "@/lib/figures/axes";
import type { FigurePoint, FigureSeries, Mark, Panel } from "@/lib/figures/figure";
import type { Role } from "@/lib/figures/roles";
import { isCommittee, SEAT_LETTERS, SEATS, type Seat } from "@/lib/studies/triage/protocol/seats";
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

/** Tells seats apart without colour: by its letter in a committee, and in a pair by a hollow second of one role. */
export function markSeat(holder: Partial<Record<Seat, unknown>>, seat: Seat, role: Role, isRoleShared: boolean): Mark {
  return isCommittee(holder)
    ? { role, hollow: false, letter: SEAT_LETTERS[seat] }
    : { role, hollow: isRoleShared && seat === "second" };
}

/** The lane of a series that stands after the seats, the joint allocation and the control. */
export const LAST_LANE = SEATS.length + 2;

export const JOINT_SERIES: FigureSeries = {
  id: "joint",
  label: "Joint",
  role: "joint",
  hollow: false,
  lane: SEATS.length,
};
export const CONTROL_SERIES: FigureSeries = {
  id: "control",
  label: "Joint without debate",
  role: "control",
  hollow: false,
  lane: SEATS.length + 1,
};
