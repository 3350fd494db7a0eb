import type { Mark } from "@/lib/figures/figure";
import { INK, LINE_HEIGHT, marker, text, textWidth, wrap, type Block } from "./elements";

export function drawLegend(marks: (Mark & { label: string })[], width: number): Block {
  let [x, y] = [0, 0];
  const entries = marks.map((series) => {
    const lines = wrap(series.label, width - 18);
    const entryWidth = 18 + Math.max(...lines.map((words) => textWidth(words)));
    if (x > 0 && x + entryWidth > width) [x, y] = [0, y + LINE_HEIGHT];
    const entry =
      marker(series, x + 6, y + 8.5) +
      lines.map((words, row) => text(words, { x: x + 18, y: y + 13 + row * LINE_HEIGHT, fill: INK })).join("");
    [x, y] = [lines.length > 1 ? width : x + entryWidth + 18, y + (lines.length - 1) * LINE_HEIGHT];
    return entry;
  });
  return { markup: entries.join(""), height: y + LINE_HEIGHT };
}
