import { scaleLinear } from "d3-scale";
import { sortedBy } from "@/lib/base/collections";
import { escapeMarkup } from "@/lib/base/markup";
import { findDomain, tickFormatter, ticksAround } from "@/lib/figures/axes";
import type { Mark, ScatterFigure, Spread } from "@/lib/figures/figure";
import { formatNumber } from "@/lib/figures/figure-table";
import { ROLE_COLOURS } from "@/lib/figures/roles";
import { element, INK, line, marker, MUTED, RULE, text, textWidth, type Block } from "./elements";

const INSET = 10;
const SMALL = { "font-size": 12, "text-anchor": "middle" };

const findReach = ({ mean, sd }: Spread): [number, number] => [mean - (sd ?? 0), mean + (sd ?? 0)];

/** A filled circle is drawn small, so that a square on the same spot shows around it. */
const isDot = ({ role, hollow }: Mark): boolean => role === "aligned" && !hollow;

function pointMarker(mark: Mark, x: number, y: number): string {
  return element("g", { transform: `translate(${x} ${y}) scale(${isDot(mark) ? 0.8 : 1.1})` }, marker(mark, 0, 0));
}

export function drawScatter({ axes, series }: ScatterFigure, width: number): Block {
  const height = Math.min(340, width * 0.75);
  const ticksOf = (axis: "x" | "y"): { ticks: number[] } => ({
    ticks: ticksAround(series.flatMap(({ points }) => points.flatMap((point) => findReach(point[axis])))),
  });
  const [across, up] = [ticksOf("x"), ticksOf("y")];
  const left = 24 + Math.max(...up.ticks.map((tick) => textWidth(tickFormatter(up)(tick), 12)));
  const x = scaleLinear(findDomain(across), [left + INSET, width - 2 * INSET]);
  const y = scaleLinear(findDomain(up), [height - INSET, INSET]);
  const stroke = (tick: number): { stroke: string } => ({ stroke: tick === 0 ? MUTED : RULE });
  const frame = [
    ...up.ticks.map(
      (tick) =>
        line(left, y(tick), width, y(tick), stroke(tick)) +
        text(tickFormatter(up)(tick), { ...SMALL, x: left - 6, y: y(tick) + 4, "text-anchor": "end", fill: MUTED }),
    ),
    ...across.ticks.map(
      (tick) =>
        line(x(tick), 0, x(tick), height, stroke(tick)) +
        text(tickFormatter(across)(tick), { ...SMALL, x: x(tick), y: height + 15, fill: MUTED }),
    ),
    text(axes.y.title, { ...SMALL, transform: `translate(10 ${height / 2}) rotate(-90)`, fill: INK }),
    text(axes.x.title, { ...SMALL, x: (left + width) / 2, y: height + 32, fill: INK }),
  ];
  // Draw in reverse, so that the first series are on top, with the small filled circles above all others.
  const fromBottom = sortedBy(series.toReversed(), (mark) => Number(isDot(mark)));
  const drawn = fromBottom.flatMap((mark) =>
    mark.points.map((point) => {
      const [atX, atY, bar] = [
        x(point.x.mean),
        y(point.y.mean),
        { stroke: ROLE_COLOURS[mark.role], "stroke-width": 1.2 },
      ];
      const [[west, east], [south, north]] = [findReach(point.x), findReach(point.y)];
      const values = (["x", "y"] as const).map(
        (axis) => `${axes[axis].title} ${formatNumber(point[axis].mean, axes[axis].decimals)}`,
      );
      const title = element("title", {}, escapeMarkup(`${mark.label}, ${point.label}: ${values.join(", ")}`));
      const side = atX > width * 0.7 ? -1 : 1;
      const label = point.isLabelled
        ? text(point.label, {
            ...SMALL,
            x: atX + 10 * side,
            y: atY + 4,
            "text-anchor": side > 0 ? "start" : "end",
            fill: MUTED,
          })
        : "";
      return {
        bars: line(x(west), atY, x(east), atY, bar) + line(atX, y(south), atX, y(north), bar),
        point: element("g", { "data-href": point.href }, title + pointMarker(mark, atX, atY) + label),
      };
    }),
  );
  return {
    markup: [...frame, ...drawn.map(({ bars }) => bars), ...drawn.map(({ point }) => point)].join(""),
    height: height + 36,
  };
}
