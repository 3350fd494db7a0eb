import { formatCount, pluralise } from "@/lib/base/wording";
import type { FigurePoint } from "@/lib/figures/figure";
import { formatInterval, formatNumber } from "@/lib/figures/figure-table";
import { formatP, NOT_ENOUGH, SIGNIFICANCE } from "@/lib/figures/p-value";
import type { Cell, DataTable } from "@/lib/figures/view";
import { FEWEST_FOR_INTERVAL, RESAMPLES, type MeanEstimate } from "@/lib/stats/bootstrap";
import type { TestedContrast } from "@/lib/studies/triage/analysis/contrasts";
import type { Rate, Summary } from "@/lib/studies/triage/analysis/summaries";
import { MARGIN } from "@/lib/studies/triage/scoring/shares";

export { formatP, NOT_ENOUGH };

export const MARGIN_NOTE = `It must also exceed the margin of ${MARGIN}.`;

export function formatSigned(value: number, decimals: number): string {
  const text = formatNumber(value, decimals);
  return value > 0 && Number(text) !== 0 ? `+${text}` : text;
}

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

/** For use inside a sentence: "+0.031 (95% interval 0.020 to 0.044, 50 cohorts)". */
export function estimateWords(
  { mean, interval, n }: MeanEstimate,
  decimals: number,
  format: typeof formatNumber = formatSigned,
): string {
  if (mean === null) return NOT_ENOUGH;
  return `${format(mean, decimals)} (${interval ? `95% interval ${formatInterval(interval, decimals)}, ` : ""}${pluralise(n, "cohort")})`;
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

export function rateWords(rate: Rate, unit: string = "debate"): string {
  const { interval } = inPercent(rate);
  return `${formatCount(rate.hits)} of ${pluralise(rate.of, unit)} (${formatNumber((rate.mean ?? 0) * 100, 0)}%${interval ? `; 95% interval ${formatInterval(interval, 0)}%` : ""})`;
}

export const TEST_COLUMNS: DataTable["columns"] = [
  { figure: "Cohorts" },
  { figure: "p" },
  { figure: "Holm’s p" },
  { figure: "d" },
];

export function testCells({ difference, p, holm, d }: TestedContrast): Cell[] {
  const noTest = { text: NOT_ENOUGH, detail: difference.n > 1 ? "all ties" : undefined };
  return [
    formatCount(difference.n),
    p === null ? noTest : { text: formatP(p), exact: p },
    holm === null ? "–" : { text: formatP(holm), exact: holm },
    d === null ? "–" : { text: formatNumber(d, 2), exact: d },
  ];
}

export function differenceCell(test: TestedContrast, decimals: number, isShown: boolean = test.direction !== 0): Cell {
  return { ...estimateCell(test.difference, decimals, formatSigned), strong: isShown };
}

export function testNotes(tests: TestedContrast[]): string[] {
  const made = tests.filter(({ p }) => p !== null).length;
  return [
    "Beneath each mean is its 95% bootstrap interval. p is from Wilcoxon’s signed-rank test on cohorts, and d is Cohen’s, with the pooled deviation.",
    `Holm’s p adjusts for the ${pluralise(made, "test")} of this table.`,
    `Bold is a difference that the data show: ${FEWEST_FOR_INTERVAL} cohorts or more, Holm’s p under ${SIGNIFICANCE}, and an interval that leaves out 0.`,
  ];
}

export function otherScaleNotes(other: { scale: string } | null): string[] {
  return other ? [`“Other scale” says how the same test comes out on the ${other.scale} scale.`] : [];
}

/** Says whether a finding holds on the other scale. `here` and `there` are its direction on each scale. */
export function otherScaleCell(here: number, there: number | undefined): Cell {
  if (there === undefined || (here === 0 && there === 0)) return "–";
  if (here === there) return "holds";
  if (here === -there) return { text: "reverses", strong: true };
  return here === 0 ? `${there > 0 ? "higher" : "lower"} there` : "not shown there";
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

export function meanNotes(
  points: FigurePoint[],
  method: string = `bootstrap intervals (${formatCount(RESAMPLES)} resamples of cohorts)`,
): string[] {
  const drawn = points.filter(({ value }) => value !== null);
  const mostLeftOut = Math.max(0, ...points.map(({ counts }) => counts?.leftOut ?? 0));
  return [
    ...(drawn.some(({ interval }) => interval) ? [`Bars are 95% ${method}.`] : []),
    ...(drawn.some(({ interval }) => !interval)
      ? [
          `Under ${FEWEST_FOR_INTERVAL} cohorts there is no interval${drawn.some(({ samples }) => samples?.length) ? "; small dots are the cohorts" : ""}.`,
        ]
      : []),
    mostLeftOut > 0
      ? `Infeasible, missing and undefined values are left out: up to ${pluralise(mostLeftOut, "debate")} for one marker.`
      : "No debate was left out.",
  ];
}
