import type { FigurePoint, FigureSeries, Panel, PanelFigure } from "./figure";

const MOST_TICKS = 6;
const MOST_LABELS = 13;

/** Round tick values that span all the data. An axis goes below zero only if a value does. */
export function ticksAround(values: number[]): number[] {
  if (values.every((value) => Math.abs(value) < 1e-12))
    return values.some((value) => value < 0) ? [-1, 0, 1] : [0, 0.5, 1];
  let low = values.reduce((a, b) => Math.min(a, b));
  let high = values.reduce((a, b) => Math.max(a, b));
  // A minimum span, since an axis over a tiny range would make rounding error look like a difference.
  const narrowest = Math.max(Math.abs(low) * 0.05, Math.abs(high) * 0.05, 0.001);
  if (high - low < narrowest) {
    const middle = (low + high) / 2;
    low = low < 0 ? middle - narrowest / 2 : Math.max(0, middle - narrowest / 2);
    high = middle + narrowest / 2;
  }
  for (let power = 10 ** Math.floor(Math.log10((high - low) / MOST_TICKS)); ; power *= 10) {
    for (const step of [1, 2, 2.5, 5].map((multiple) => multiple * power)) {
      const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
      if (last - first < MOST_TICKS)
        return Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
    }
  }
}

/** Adds axis ticks that span the panel's points and its reference line. */
export function makePanel(panel: Omit<Panel, "ticks">): Panel {
  return { ...panel, ticks: ticksAround([...findExtent(panel.points), panel.reference ?? []].flat()) };
}

export function findExtent(points: FigurePoint[]): number[] {
  return points.flatMap(({ value, interval, samples }) => [value ?? [], interval ?? [], samples ?? []].flat());
}

/** Gives figures that stand together the same axes, so that they can be compared by eye. */
export function withSharedAxes(figures: PanelFigure[]): PanelFigure[] {
  const panels = figures.flatMap((figure) => figure.panels);
  const ticksFor = (id: string): number[] =>
    ticksAround(panels.filter((panel) => panel.id === id).flatMap(({ points }) => findExtent(points)));
  return figures.map((figure) => ({
    ...figure,
    panels: figure.panels.map((panel) => ({ ...panel, ticks: ticksFor(panel.id) })),
  }));
}

/** Gives the panels one shared axis. Their values must have the same unit. */
export function withOneAxis(panels: Panel[]): Panel[] {
  const ticks = ticksAround(panels.flatMap((panel) => [...findExtent(panel.points), panel.reference ?? []].flat()));
  return panels.map((panel) => ({ ...panel, ticks }));
}

export function findDomain({ ticks }: Pick<Panel, "ticks">): [number, number] {
  return [ticks[0] ?? 0, ticks.at(-1) ?? 1];
}

/** Formats ticks with as many decimals as the finest tick needs. */
export function tickFormatter({ ticks }: Pick<Panel, "ticks">): (tick: number) => string {
  const decimals = Math.min(6, Math.max(...ticks.map((tick) => String(tick).split(".")[1]?.length ?? 0)));
  return (tick) => tick.toFixed(decimals).replace("-", "−");
}

/** A point's position on the category axis, offset into its series' lane. */
export function findPosition(figure: PanelFigure, series: FigureSeries, point: FigurePoint): number {
  const sharing = figure.series.filter(({ id }) =>
    figure.panels.some(({ points }) =>
      points.some((other) => other.series === id && other.category === point.category),
    ),
  );
  const lanes = [...new Set(sharing.map(({ lane }) => lane))].sort((a, b) => a - b);
  const step = figure.kind === "dots" ? 0.8 / Math.max(2.4, lanes.length) : 0.16;
  return point.category + (lanes.indexOf(series.lane) - (lanes.length - 1) / 2) * step;
}

/** The height that one category of a `dots` panel needs, for its lanes and for the lines of the longest label. */
export function categoryHeight(figure: PanelFigure, labelLines: number): number {
  return Math.max(30, 13 * labelLines + 4, 14 * new Set(figure.series.map(({ lane }) => lane)).size);
}

/** Along the bottom of a `lines` panel, only so many labels fit. */
export function isLabelled({ categories }: PanelFigure, index: number): boolean {
  return index % Math.ceil(categories.length / MOST_LABELS) === 0;
}
