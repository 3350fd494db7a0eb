import { buffer } from "node:stream/consumers";
import PdfDocument from "pdfkit";
import drawSvg from "svg-to-pdfkit";
import { escapeMarkup, unescapeMarkup } from "@/lib/base/markup";
import type { Figure } from "./figure";
import { locateFont, splitIntoRuns } from "./pdf-text";
import { drawFigure, FULL_WIDTH } from "./svg/draw-figure";
import { element } from "./svg/elements";

const POINTS_PER_MILLIMETRE = 72 / 25.4;
/** The widths that most journals use, in mm. Text is the same size at both, so each width gets its own layout. */
export const JOURNAL_WIDTHS = { "one-column": 88, "two-column": 180 } as const;
export type JournalWidth = keyof typeof JOURNAL_WIDTHS;

/** Gives each run of a line that is not plain ASCII its own font. */
function assignFonts(svg: string): string {
  return svg.replace(/(?<=<text[^<>]*>)[^<]*(?=<\/text>)/g, (line) => {
    if (/^[ -~]*$/.test(line)) return line;
    const runs = splitIntoRuns(unescapeMarkup(line));
    return runs
      .map(({ text, font }) => element("tspan", { "font-family": font ?? undefined }, escapeMarkup(text)))
      .join("");
  });
}

interface EmbeddedFont {
  encode(text: string): [glyphs: string[], positions: { yOffset: number; advanceWidth: number }[]];
  areMarksMended?: boolean;
}

/** svg-to-pdfkit skips a glyph of no width, and moves one down where its font says up. So Arabic would lose its dots. */
function mendMarks(document: PDFKit.PDFDocument, file: string): string {
  const font = (document.font(file) as unknown as { _font: EmbeddedFont })._font;
  if (font.areMarksMended) return file;
  const encode = font.encode.bind(font);
  font.areMarksMended = true;
  font.encode = (text) => {
    const [glyphs, positions] = encode(text);
    return [
      glyphs,
      positions.map((position) => ({
        ...position,
        yOffset: -position.yOffset,
        advanceWidth: position.advanceWidth || 0.1,
      })),
    ];
  };
  return file;
}

/** A vector drawing on a page of its own size, with the glyphs that it uses embedded. */
export function figurePdf(figure: Figure, column: JournalWidth, { isCaptioned = false } = {}): Promise<Buffer> {
  const units = Math.round((FULL_WIDTH * JOURNAL_WIDTHS[column]) / JOURNAL_WIDTHS["two-column"]);
  const drawing = drawFigure(figure, { width: units, isCaptioned });
  const width = JOURNAL_WIDTHS[column] * POINTS_PER_MILLIMETRE;
  const height = (width * drawing.height) / drawing.width;
  const fontFile = (bold: boolean): string => locateFont(bold ? "bold.ttf" : "regular.ttf");
  const document = new PdfDocument({
    size: [width, height],
    margin: 0,
    font: fontFile(false),
    info: { Title: figure.title, Creator: "Equipoise" },
  });
  // Without a size of its own, the drawing is scaled to the page.
  const scalable = assignFonts(drawing.svg).replace(/ width="\d+" height="\d+"/, "");
  drawSvg(document, scalable, 0, 0, {
    width,
    height,
    assumePt: true,
    fontCallback: (family, bold) => mendMarks(document, family.endsWith(".woff") ? locateFont(family) : fontFile(bold)),
  });
  document.end();
  return buffer(document);
}
