import { escapeMarkup } from "@/lib/base/markup";
import type { Figure } from "@/lib/figures/figure";
import { legendLabel } from "@/lib/figures/figure-table";
import { drawFlow } from "./draw-flow";
import { drawGrid, drawShadeLegend } from "./draw-grid";
import { drawLegend } from "./draw-legend";
import { drawPanels } from "./draw-panels";
import { drawScatter } from "./draw-scatter";
import { element, INK, moved, paragraph, stack, TEXT_SIZE, type Block } from "./elements";

export const FULL_WIDTH = 960;
const MARGIN = 16;

export interface Drawing {
  svg: string;
  width: number;
  height: number;
}

/** The legend and the plot. */
export function drawBody(figure: Figure, width: number): Block[] {
  if (figure.kind === "grid") return [drawShadeLegend(figure), drawGrid(figure, width)];
  if (figure.kind === "flow") return [drawLegend(figure.classes, width), drawFlow(figure, width)];
  if (figure.kind === "scatter") return [drawLegend(figure.series, width), drawScatter(figure, width)];
  const marks = figure.series.map((series) => ({ ...series, label: legendLabel(figure, series) }));
  return [drawLegend(marks, width), drawPanels(figure, width)];
}

/**
 * A figure as a file that stands alone: on white, with its title, legend, notes and source drawn in, and no style
 * sheet or web font. A chart on the page has none of these inside its own SVG, so exports are not copies of it.
 */
export function drawFigure(figure: Figure, width: number = FULL_WIDTH): Drawing {
  const inner = width - 2 * MARGIN;
  const body = drawBody(figure, inner);
  const caption = stack(
    [figure.notes.join(" "), figure.source].map((words) => paragraph(words, inner, { size: 12 })),
    4,
  );
  const content = stack([paragraph(figure.title, inner, { size: 18, bold: true, fill: INK }), ...body, caption], 14);
  const height = Math.ceil(content.height + 2 * MARGIN);
  const svg = element(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "font-family": "Helvetica, Arial, sans-serif",
      "font-size": TEXT_SIZE,
    },
    element("title", {}, escapeMarkup(figure.title)) +
      element("rect", { width, height, fill: "#ffffff" }) +
      moved(MARGIN, MARGIN, content.markup),
  );
  return { svg, width, height };
}
