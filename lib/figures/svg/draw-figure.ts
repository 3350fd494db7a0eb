import { escapeMarkup } from "@/lib/base/markup";
import type { Figure, Mark } from "@/lib/figures/figure";
import { legendLabel } from "@/lib/figures/figure-table";
import { RULES_NOTICE } from "@/lib/models/model-name";
import { drawFlow } from "./draw-flow";
import { drawGrid, drawShadeLegend } from "./draw-grid";
import { drawPanels } from "./draw-panels";
import { drawScatter } from "./draw-scatter";
import {
  element,
  INK,
  line,
  LINE_HEIGHT,
  marker,
  moved,
  paragraph,
  referenceStroke,
  stack,
  text,
  TEXT_SIZE,
  textWidth,
  wrap,
  type Block,
} from "./elements";

function drawLegend(marks: (Mark & { label: string })[], width: number): Block {
  let [x, y] = [0, 0];
  const entries = marks.map((series) => {
    const indent = series.referenceDash ? 34 : 18;
    const lines = wrap(series.label, width - indent);
    const entryWidth = indent + Math.max(...lines.map((words) => textWidth(words)));
    if (x > 0 && x + entryWidth > width) [x, y] = [0, y + LINE_HEIGHT];
    const entry =
      (series.referenceDash
        ? line(x, y + 8.5, x + 28, y + 8.5, referenceStroke(series))
        : marker(series, x + 6, y + 8.5)) +
      lines.map((words, row) => text(words, { x: x + indent, y: y + 13 + row * LINE_HEIGHT, fill: INK })).join("");
    [x, y] = [lines.length > 1 ? width : x + entryWidth + 18, y + (lines.length - 1) * LINE_HEIGHT];
    return entry;
  });
  return { markup: entries.join(""), height: y + LINE_HEIGHT };
}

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

/** A source that names one kind of agent ends its sentence with it. */
function markRuleBased({ source }: Figure): string {
  const isWholly = new RegExp(`(^|\\. )(Agents|Researcher and synthesiser): ${RULES_NOTICE}\\.`).test(source);
  return `${isWholly ? "Agents" : "Some agents"}: ${RULES_NOTICE}`;
}

/**
 * A figure as a file that stands alone: on white, with no style sheet or web font. It is bare, as a journal wants it,
 * unless `isCaptioned` draws in its title, notes and source. Rule-based results are marked either way.
 */
export function drawFigure(figure: Figure, { width = FULL_WIDTH, isCaptioned = false } = {}): Drawing {
  const inner = width - 2 * MARGIN;
  const small = (lines: string[]): Block =>
    stack(
      lines.map((words) => paragraph(words, inner, { size: 12 })),
      4,
    );
  const body = drawBody(figure, inner);
  const content = stack(
    isCaptioned
      ? [
          paragraph(figure.title, inner, { size: 18, bold: true, fill: INK }),
          ...body,
          small([figure.notes.join(" "), figure.source]),
        ]
      : [...body, ...(figure.source.includes(RULES_NOTICE) ? [small([markRuleBased(figure)])] : [])],
    14,
  );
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
