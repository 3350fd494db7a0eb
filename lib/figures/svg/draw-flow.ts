import { escapeMarkup } from "@/lib/base/markup";
import type { FlowFigure } from "@/lib/figures/figure";
import { ROLE_COLOURS } from "@/lib/figures/roles";
import { element, INK, marker, text, wrap, type Block } from "./elements";

const BARS_HEIGHT = 230;
/** Room above each bar for its marker and count. */
const GAP = 22;
const BAR_WIDTH = 10;
const INSET = 34;

type Flow = FlowFigure["flows"][number];

const total = (flows: Flow[]): number => flows.reduce((sum, { count }) => sum + count, 0);

export function drawFlow({ stages, classes, flows }: FlowFigure, width: number): Block {
  const last = stages.length - 1;
  const leaving = (stage: number, place: number): Flow[] =>
    flows.filter((flow) => flow.stage === stage && flow.from === place);
  const arriving = (stage: number, place: number): Flow[] =>
    flows.filter((flow) => flow.stage === stage - 1 && flow.to === place);
  const sizeOf = (stage: number, place: number): number => total((stage < last ? leaving : arriving)(stage, place));
  const scale = BARS_HEIGHT / Math.max(1, total(flows.filter(({ stage }) => stage === 0)));
  const xOf = (stage: number): number => INSET + (stage * (width - 2 * INSET)) / last;
  const topOf = (stage: number, place: number): number =>
    classes.slice(0, place).reduce((top, _, above) => top + sizeOf(stage, above) * scale + GAP, GAP);
  const colourOf = (place: number): string => ROLE_COLOURS[classes[place]?.role ?? "control"];

  const ribbons = flows.map(({ stage, from, to, count }) => {
    const [left, right, thick] = [xOf(stage) + BAR_WIDTH / 2, xOf(stage + 1) - BAR_WIDTH / 2, count * scale];
    const start = topOf(stage, from) + total(leaving(stage, from).filter((flow) => flow.to < to)) * scale;
    const end = topOf(stage + 1, to) + total(arriving(stage + 1, to).filter((flow) => flow.from < from)) * scale;
    const middle = (left + right) / 2;
    const at = (...numbers: number[]): string => numbers.map((number) => number.toFixed(1)).join(" ");
    const d = `M${at(left, start)}C${at(middle, start, middle, end, right, end)}V${at(end + thick)}C${at(middle, end + thick, middle, start + thick, left, start + thick)}Z`;
    const title = element("title", {}, escapeMarkup(`${classes[from]?.label} to ${classes[to]?.label}: ${count}`));
    return element("path", { d, fill: colourOf(from), "fill-opacity": from === to ? 0.16 : 0.42 }, title);
  });
  const height = BARS_HEIGHT + GAP * classes.length;
  const columns = stages.flatMap((label, stage) => [
    ...classes.map((mark, place) => {
      const [x, y, size] = [xOf(stage), topOf(stage, place), sizeOf(stage, place)];
      if (size === 0) return "";
      const bar = element("rect", {
        x: x - BAR_WIDTH / 2,
        y,
        width: BAR_WIDTH,
        height: Math.max(1, size * scale),
        fill: colourOf(place),
      });
      return bar + marker(mark, x, y - 8) + text(String(size), { x: x + 9, y: y - 4, "font-size": 12, fill: INK });
    }),
    ...wrap(label, 2 * INSET, 12).map((words, row) =>
      text(words, { x: xOf(stage), y: height + 18 + row * 14, "text-anchor": "middle", "font-size": 12, fill: INK }),
    ),
  ]);
  return { markup: ribbons.join("") + columns.join(""), height: height + 38 };
}
