import { pluralise } from "@/lib/base/wording";
import type { FigurePoint } from "@/lib/figures/figure";
import { formatInterval, formatNumber } from "@/lib/figures/figure-table";
import { NOT_ENOUGH } from "@/lib/figures/p-value";
import type { Cell } from "@/lib/figures/view";
import { FEWEST_UNITS, type MeanEstimate } from "@/lib/stats/t-test";
import type { Summary } from "@/lib/studies/triage/analysis/summaries";

export const WILSON = "Wilson intervals, clustered by cohort";

export function estimateCell(
  { mean, interval }: MeanEstimate,
  decimals: number,
  format: typeof formatNumber = formatNumber,
): Exclude<Cell, string> {
  return mean === null
    ? { text: NOT_ENOUGH }
    : {
        text: format(mean, decimals),
        exact: mean,
        ...(interval && { interval, detail: formatInterval(interval, decimals) }),
      };
}

export function inPercent<Estimate extends Summary>(estimate: Estimate): Estimate {
  const { mean, interval, samples } = estimate;
  return {
    ...estimate,
    mean: mean === null ? null : mean * 100,
    interval: interval && [interval[0] * 100, interval[1] * 100],
    samples: samples.map((sample) => sample * 100),
  };
}

export function meanPoint({
  mean,
  interval,
  n,
  debates,
  leftOut,
  samples,
}: Summary): Omit<FigurePoint, "series" | "category"> {
  return { value: mean, interval, counts: { cohorts: n, debates, leftOut }, samples };
}

export function meanNotes(points: FigurePoint[], method: string = "t intervals over cohorts"): string[] {
  const drawn = points.filter(({ value }) => value !== null);
  const mostLeftOut = Math.max(0, ...points.map(({ counts }) => counts?.leftOut ?? 0));
  return [
    drawn.some(({ interval }) => interval) && `Bars are 95% ${method}.`,
    drawn.some(({ interval }) => !interval) &&
      `Under ${FEWEST_UNITS} cohorts there is no interval${drawn.some(({ samples }) => samples?.length) ? "; small dots are the cohorts" : ""}.`,
    mostLeftOut > 0 && `A marker leaves out up to ${pluralise(mostLeftOut, "debate")} with no value.`,
  ].filter((note) => note !== false);
}
