import { distinct } from "@/lib/base/collections";
import type { Figure } from "./figure";

/** What a user has changed about a figure's files. */
export interface FigureEdits {
  /** New labels, keyed by the figure's own. */
  names: Record<string, string>;
  hiddenPanels: string[];
  isCaptioned: boolean;
}

export const NO_EDITS: FigureEdits = { names: {}, hiddenPanels: [], isCaptioned: false };

function mapLabels(figure: Figure, rename: (label: string) => string): Figure {
  const renamed = <Item extends { label: string }>(items: Item[]): Item[] =>
    items.map((item) => ({ ...item, label: rename(item.label) }));
  switch (figure.kind) {
    case "grid":
      return {
        ...figure,
        blocks: renamed(figure.blocks),
        rowTitle: rename(figure.rowTitle),
        valueTitle: rename(figure.valueTitle),
      };
    case "flow":
      return { ...figure, classes: renamed(figure.classes), stages: figure.stages.map((stage) => rename(stage)) };
    case "scatter": {
      const { x, y } = figure.axes;
      return {
        ...figure,
        series: renamed(figure.series),
        axes: { x: { ...x, title: rename(x.title) }, y: { ...y, title: rename(y.title) } },
      };
    }
    default:
      return {
        ...figure,
        series: renamed(figure.series),
        categoryTitle: rename(figure.categoryTitle),
        panels: figure.panels.map((panel) => ({ ...panel, axisTitle: rename(panel.axisTitle) })),
      };
  }
}

/** The names of a figure's series and axes. */
export function listLabels(figure: Figure): string[] {
  const labels: string[] = [];
  mapLabels(figure, (label) => {
    labels.push(label);
    return label;
  });
  return distinct(labels);
}

/** A name that is left empty stays as it was, and so do the panels if all are hidden. */
export function editFigure(figure: Figure, { names, hiddenPanels }: FigureEdits): Figure {
  const renamed = mapLabels(figure, (label) => (Object.hasOwn(names, label) && names[label]?.trim()) || label);
  if (!("panels" in renamed)) return renamed;
  const panels = renamed.panels.filter(({ id }) => !hiddenPanels.includes(id));
  if (panels.length === 0) return renamed;
  const series = renamed.series.filter(({ id }) =>
    panels.some(({ points }) => points.some((point) => point.series === id)),
  );
  return { ...renamed, panels, series };
}
