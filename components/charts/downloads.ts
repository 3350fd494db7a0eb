import { request } from "@/components/ui/request";
import { BYTE_ORDER_MARK } from "@/lib/base/csv";
import { editFigure, type FigureEdits } from "@/lib/figures/edit-figure";
import type { Figure } from "@/lib/figures/figure";
import { figureCsv } from "@/lib/figures/figure-table";
import { drawFigure, type Drawing } from "@/lib/figures/svg/draw-figure";
import type { TableFormat } from "@/lib/figures/table-formats";
import type { DataTable } from "@/lib/figures/view";

export type FigureFormat = "svg" | "png" | "csv" | "txt" | "tex" | "one-column" | "two-column";

/** About 400 dots an inch across a two-column page. */
const PNG_SCALE = 3;
const LONGEST_CANVAS_SIDE = 16_000;

async function renderPng({ svg, width, height }: Drawing): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_CANVAS_SIDE / height);
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

async function renderPdf(figure: Figure, width: string, isCaptioned: boolean): Promise<Blob> {
  const response = await request(`/figures/pdf?width=${width}${isCaptioned ? "&captioned=yes" : ""}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(figure),
  });
  return response.blob();
}

async function renderFile(
  figure: Figure,
  { isCaptioned }: FigureEdits,
  format: FigureFormat,
  name: string,
): Promise<Blob> {
  if (format === "png") return renderPng(drawFigure(figure, { isCaptioned }));
  if (format === "svg") return new Blob([drawFigure(figure, { isCaptioned }).svg], { type: "image/svg+xml" });
  if (format === "csv") return new Blob([BYTE_ORDER_MARK, figureCsv(figure)], { type: "text/csv" });
  if (format !== "txt" && format !== "tex") return renderPdf(figure, format, isCaptioned);
  // Loaded on demand, since LaTeX needs a large table of spellings.
  const { writeCaption, writeLatexFigure } = await import("@/lib/figures/figure-caption");
  return new Blob([
    format === "txt" ? `${writeCaption(figure)}\n` : writeLatexFigure(figure, `${name}-two-column.pdf`),
  ]);
}

export function saveFile(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Made from the figure on the page, so that a file always holds the numbers that the reader saw. */
export async function downloadFigure(
  figure: Figure,
  edits: FigureEdits,
  format: FigureFormat,
  prefix: string,
): Promise<void> {
  const name = `${prefix}-${figure.id}`;
  saveFile(
    await renderFile(editFigure(figure, edits), edits, format, name),
    name + (format.endsWith("column") ? `-${format}.pdf` : `.${format}`),
  );
}

export async function downloadTable(table: DataTable, format: TableFormat, prefix: string): Promise<void> {
  const { formatTable } = await import("@/lib/figures/table-formats");
  saveFile(
    new Blob([format === "csv" ? BYTE_ORDER_MARK : "", formatTable(table, format)]),
    `${prefix}-${table.id}.${format}`,
  );
}
