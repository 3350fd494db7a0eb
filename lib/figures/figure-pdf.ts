import { buffer } from "node:stream/consumers";
import PdfDocument from "pdfkit";
import drawSvg from "svg-to-pdfkit";
import { packageFile } from "@/lib/base/package-root";
import type { Figure } from "./figure";
import { drawFigure, FULL_WIDTH } from "./svg/draw-figure";

const POINTS_PER_MILLIMETRE = 72 / 25.4;
/** The widths that most journals use, in mm. Text is the same size at both, so each width gets its own layout. */
export const JOURNAL_WIDTHS = { "one-column": 88, "two-column": 180 } as const;
export type JournalWidth = keyof typeof JOURNAL_WIDTHS;

/** A vector drawing on a page of its own size, with its font embedded. */
export function figurePdf(figure: Figure, column: JournalWidth): Promise<Buffer> {
  const drawing = drawFigure(figure, Math.round((FULL_WIDTH * JOURNAL_WIDTHS[column]) / JOURNAL_WIDTHS["two-column"]));
  const width = JOURNAL_WIDTHS[column] * POINTS_PER_MILLIMETRE;
  const height = (width * drawing.height) / drawing.width;
  const fontFile = (bold: boolean): string => packageFile("dist", "fonts", bold ? "bold.ttf" : "regular.ttf");
  const document = new PdfDocument({
    size: [width, height],
    margin: 0,
    font: fontFile(false),
    info: { Title: figure.title, Creator: "Equipoise" },
  });
  // Without a size of its own, the drawing is scaled to the page.
  const scalable = drawing.svg.replace(/ width="\d+" height="\d+"/, "");
  drawSvg(document, scalable, 0, 0, {
    width,
    height,
    assumePt: true,
    fontCallback: (_family, bold) => fontFile(bold),
  });
  document.end();
  return buffer(document);
}
