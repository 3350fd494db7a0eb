import type { GridFigure } from "@/lib/figures/figure";
import { formatShare, pickShade, WARNING_SHADE } from "@/lib/figures/shade";
import { element, INK, marker, moved, MUTED, paragraph, text, textWidth, type Block } from "./elements";

const ROW_HEIGHT = 26;
const BLOCK_GAP = 12;
const SMALL = 11;

export function drawShadeLegend(figure: GridFigure): Block {
  const left = textWidth(figure.valueTitle) + 10;
  const swatches = [0, 0.25, 0.5, 0.75, 1].map((share, index) => {
    const { fill, ink } = pickShade(share);
    return moved(
      left + index * 46,
      0,
      element("rect", { width: 44, height: 18, fill }) +
        text(formatShare(share), { x: 22, y: 13, "text-anchor": "middle", "font-size": SMALL, fill: ink }),
    );
  });
  return { markup: text(figure.valueTitle, { y: 13, fill: INK }) + swatches.join(""), height: 18 };
}

export function drawGrid(figure: GridFigure, width: number): Block {
  const withDetail = width > 700;
  const labels = figure.rows.map(({ label, detail }) => (withDetail && detail ? `${label}  ${detail}` : label));
  const labelWidth = Math.min(
    width * 0.3,
    Math.max(...[figure.rowTitle, ...labels].map((label) => textWidth(label, 12))) + 10,
  );
  const columnCount = figure.blocks.reduce((count, { columns }) => count + columns.length, 0);
  const cellWidth = (width - labelWidth - BLOCK_GAP * (figure.blocks.length - 1)) / columnCount;
  const size = Math.min(SMALL + 1, cellWidth / 2.9);

  const headings = figure.blocks.map(({ label, columns }) =>
    paragraph(label, Math.max(34, columns.length * cellWidth - 14), { size: 12, bold: true, fill: INK }),
  );
  const top = Math.max(...headings.map(({ height }) => height)) + 20;
  let left = labelWidth;
  const blocks = figure.blocks.map((block, index) => {
    const columns = block.columns.map(({ label, flag, values, warnings }, column) => {
      const cells = values.map((share, row) => {
        const { fill, ink } = warnings?.[row] ? WARNING_SHADE : pickShade(share ?? 0);
        const y = top + row * ROW_HEIGHT;
        return (
          element("rect", { x: 1, y, width: cellWidth - 2, height: ROW_HEIGHT - 2, fill }) +
          text(formatShare(share) + (warnings?.[row] ? "‡" : ""), {
            x: cellWidth / 2,
            y: y + 16,
            "text-anchor": "middle",
            "font-size": size,
            fill: ink,
          })
        );
      });
      return moved(
        column * cellWidth,
        0,
        text(label + (flag ? "*" : ""), {
          x: cellWidth / 2,
          y: top - 6,
          "text-anchor": "middle",
          "font-size": size,
          fill: MUTED,
        }) + cells.join(""),
      );
    });
    const markup = moved(left, 0, marker(block, 6, 8) + moved(15, 0, headings[index]?.markup ?? "") + columns.join(""));
    left += block.columns.length * cellWidth + BLOCK_GAP;
    return markup;
  });
  const rowLabels = labels.map((label, row) => {
    const lines = paragraph(label, labelWidth - 6, { size: textWidth(label, 12) > labelWidth - 6 ? 9 : 12, fill: INK });
    return moved(0, top + row * ROW_HEIGHT + Math.max(0, (ROW_HEIGHT - 2 - lines.height) / 2), lines.markup);
  });
  const markup =
    text(figure.rowTitle, { y: top - 6, "font-size": 12, fill: MUTED }) + rowLabels.join("") + blocks.join("");
  return { markup, height: top + figure.rows.length * ROW_HEIGHT };
}
