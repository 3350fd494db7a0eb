import { scaleLinear } from "d3-scale";
import { categoryHeight, findDomain, findPosition, isLabelled, tickFormatter } from "@/lib/figures/axes";
import type { FigurePoint, FigureSeries, Panel, PanelFigure } from "@/lib/figures/figure";
import { ROLE_COLOURS } from "@/lib/figures/roles";
import {
  element,
  INK,
  line,
  marker,
  moved,
  MUTED,
  paragraph,
  referenceStroke,
  RULE,
  stack,
  text,
  textWidth,
  wrap,
  type Block,
} from "./elements";

const COLUMN_GAP = 22;
const ROW_GAP = 20;
const LINES_PLOT_HEIGHT = 150;
const SMALL = 12;
const LABEL_LINE = 13;
const INSET = 10;

type Project = (place: number, value: number) => [x: number, y: number];

function drawSeries(figure: PanelFigure, panel: Panel, series: FigureSeries, project: Project): string {
  const colour = ROLE_COLOURS[series.role];
  const points = panel.points.filter((point) => point.series === series.id);
  if (series.referenceDash) {
    const across = (value: number): string =>
      line(...project(-0.5, value), ...project(figure.categories.length - 0.5, value), referenceStroke(series));
    return points.map(({ value }) => (value === null ? "" : across(value))).join("");
  }
  const at = (point: FigurePoint, value: number): [number, number] =>
    project(findPosition(figure, series, point), value);
  const drawn = points.map((point, index) => {
    if (point.value === null) return { under: "", over: "" };
    const previous = points[index - 1];
    const joined = figure.kind === "lines" && !series.isUnjoined && typeof previous?.value === "number";
    const under = [
      joined
        ? line(...at(previous, previous.value ?? 0), ...at(point, point.value), {
            stroke: colour,
            "stroke-width": 1.4,
            "stroke-dasharray": series.hollow ? "4 3" : undefined,
          })
        : "",
      point.interval
        ? line(...at(point, point.interval[0]), ...at(point, point.interval[1]), {
            stroke: colour,
            "stroke-width": 1.6,
          })
        : "",
      ...(point.samples ?? []).map((sample) => {
        const [cx, cy] = at(point, sample);
        return element("circle", { cx, cy, r: 2, fill: colour, "fill-opacity": 0.45 });
      }),
    ];
    return {
      under: under.join(""),
      over: marker(series, ...at(point, point.value), point.flag !== undefined),
    };
  });
  return drawn.map(({ under }) => under).join("") + drawn.map(({ over }) => over).join("");
}

function drawData(figure: PanelFigure, panel: Panel, project: Project, [x, y]: [number, number]): string {
  if (panel.points.every(({ value }) => value === null))
    return text("Not enough data", { x, y, "text-anchor": "middle", fill: MUTED });
  return figure.series.map((series) => drawSeries(figure, panel, series, project)).join("");
}

function gridStroke(panel: Panel, tick: number): { stroke: string } {
  return { stroke: tick === panel.reference ? MUTED : RULE };
}

function dotsPlot(figure: PanelFigure, panel: Panel, width: number, rowHeight: number): Block {
  const axisTitle = wrap(panel.axisTitle, width, SMALL);
  const height = rowHeight * figure.categories.length;
  const x = scaleLinear(findDomain(panel), [INSET + 6, width - INSET - 6]);
  const format = tickFormatter(panel);
  const crowded = panel.ticks.reduce((total, tick) => total + textWidth(format(tick), SMALL) + 6, 0) > width;
  const markup = [
    ...figure.categories.map((_, index) =>
      index % 2 === 0 ? element("rect", { y: index * rowHeight, width, height: rowHeight, fill: "#f6f5f2" }) : "",
    ),
    ...panel.ticks.map((tick) => line(x(tick), 0, x(tick), height, gridStroke(panel, tick))),
    ...panel.ticks
      .filter((_, index) => !crowded || index % 2 === 0)
      .map((tick) =>
        text(format(tick), { x: x(tick), y: height + 15, "text-anchor": "middle", "font-size": SMALL, fill: MUTED }),
      ),
    line(0, height, width, height, { stroke: MUTED }),
    ...axisTitle.map((words, row) =>
      text(words, {
        x: width / 2,
        y: height + 32 + row * LABEL_LINE,
        "text-anchor": "middle",
        "font-size": SMALL,
        fill: INK,
      }),
    ),
    drawData(figure, panel, (place, value) => [x(value), (place + 0.5) * rowHeight], [width / 2, height / 2]),
  ];
  return { markup: markup.join(""), height: height + 22 + axisTitle.length * LABEL_LINE };
}

function linesPlot(figure: PanelFigure, panel: Panel, width: number): Block {
  const format = tickFormatter(panel);
  const axisTitle = wrap(panel.axisTitle, LINES_PLOT_HEIGHT, SMALL);
  const left =
    11 + axisTitle.length * LABEL_LINE + Math.max(...panel.ticks.map((tick) => textWidth(format(tick), SMALL)));
  const height = LINES_PLOT_HEIGHT;
  const x = scaleLinear([-0.5, figure.categories.length - 0.5], [left, width]);
  const y = scaleLinear(findDomain(panel), [height - INSET, INSET]);
  const small = { "text-anchor": "middle", "font-size": SMALL };
  const markup = [
    ...panel.ticks.map(
      (tick) =>
        line(left, y(tick), width, y(tick), gridStroke(panel, tick)) +
        text(format(tick), { ...small, x: left - 6, y: y(tick) + 4, "text-anchor": "end", fill: MUTED }),
    ),
    ...axisTitle.map((words, row) =>
      text(words, { ...small, transform: `translate(${10 + row * LABEL_LINE} ${height / 2}) rotate(-90)`, fill: INK }),
    ),
    line(left, height, width, height, { stroke: MUTED }),
    ...figure.categories.map((label, index) =>
      isLabelled(figure, index) ? text(label, { ...small, x: x(index), y: height + 15, fill: MUTED }) : "",
    ),
    text(figure.categoryTitle, { ...small, x: (left + width) / 2, y: height + 32, fill: INK }),
    drawData(figure, panel, (place, value) => [x(place), y(value)], [(left + width) / 2, height / 2]),
  ];
  return { markup: markup.join(""), height: height + 36 };
}

function categoryLabels(figure: PanelFigure, width: number, rowHeight: number): string {
  const labels = figure.categories.flatMap((label, index) => {
    const lines = wrap(label, width - 8, SMALL);
    return lines.map((words, row) =>
      text(words, {
        x: width - 8,
        y: (index + 0.5) * rowHeight + 4 + (row - (lines.length - 1) / 2) * LABEL_LINE,
        "text-anchor": "end",
        "font-size": SMALL,
        fill: INK,
      }),
    );
  });
  return (
    text(figure.categoryTitle, { x: width - 8, y: -8, "text-anchor": "end", "font-size": SMALL, fill: MUTED }) +
    labels.join("")
  );
}

function letterPanel({ panels }: PanelFigure, index: number): string {
  const letter = String.fromCharCode(97 + (index % 26)).repeat(1 + Math.floor(index / 26));
  return `${panels.length > 1 ? `(${letter}) ` : ""}${panels[index]?.title}`;
}

export function drawPanels(figure: PanelFigure, width: number): Block {
  const columns = Math.min(figure.panels.length, width > 700 ? 3 : 2);
  const longestLabel = Math.max(
    ...[figure.categoryTitle, ...figure.categories].map((label) => textWidth(label, SMALL)),
  );
  const labelWidth = figure.kind === "dots" ? Math.min(longestLabel + 10, width * 0.24) : 0;
  const lines =
    figure.kind === "dots" ? figure.categories.map((label) => wrap(label, labelWidth - 8, SMALL).length) : [];
  const rowHeight = categoryHeight(figure, Math.max(1, ...lines));
  const panelWidth = (width - labelWidth - COLUMN_GAP * (columns - 1)) / columns;

  const rows: Block[] = [];
  for (let start = 0; start < figure.panels.length; start += columns) {
    const drawn = figure.panels.slice(start, start + columns).map((panel, column) => ({
      heading: stack(
        [
          paragraph(letterPanel(figure, start + column), panelWidth, { bold: true, fill: INK }),
          paragraph(panel.subtitle, panelWidth, { size: SMALL }),
        ],
        0,
      ),
      plot: (figure.kind === "dots" ? dotsPlot : linesPlot)(figure, panel, panelWidth, rowHeight),
    }));
    const top = Math.max(...drawn.map(({ heading }) => heading.height)) + 5;
    const panels = drawn.map(({ heading, plot }, column) =>
      moved(labelWidth + column * (panelWidth + COLUMN_GAP), 0, heading.markup + moved(0, top, plot.markup)),
    );
    rows.push({
      markup:
        (figure.kind === "dots" ? moved(0, top, categoryLabels(figure, labelWidth, rowHeight)) : "") + panels.join(""),
      height: top + Math.max(...drawn.map(({ plot }) => plot.height)),
    });
  }
  return stack(rows, ROW_GAP);
}
