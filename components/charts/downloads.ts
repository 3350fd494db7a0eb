import { BYTE_ORDER_MARK } from "@/lib/base/csv";
import type { Figure } from "@/lib/figures/figure";
import { figureCsv } from "@/lib/figures/figure-table";
import { drawFigure } from "@/lib/figures/svg/draw-figure";
import { formatTable, type TableFormat } from "@/lib/figures/table-formats";
import type { DataTable } from "@/lib/figures/view";

export type FigureFormat = "svg" | "png" | "csv" | "one-column" | "two-column";

/** About 400 dots an inch across a two-column page. */
const PNG_SCALE = 3;
const LONGEST_CANVAS_SIDE = 16_000;

async function renderPng(figure: Figure): Promise<Blob> {
  const { svg, width, height } = drawFigure(figure);
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_CANVAS_SIDE / height);
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}

async function renderPdf(figure: Figure, width: string): Promise<Blob> {
  const response = await fetch(`/figures/pdf?width=${width}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(figure),
  });
  if (!response.ok) throw new Error(`Equipoise answered ${response.status}.`);
  return response.blob();
}

async function renderFile(figure: Figure, format: FigureFormat): Promise<Blob> {
  if (format === "png") return renderPng(figure);
  if (format === "svg") return new Blob([drawFigure(figure).svg], { type: "image/svg+xml" });
  return format === "csv"
    ? new Blob([BYTE_ORDER_MARK, figureCsv(figure)], { type: "text/csv" })
    : renderPdf(figure, format);
}

export function saveFile(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Made from the figure on the page, so that a file always holds the numbers that the reader saw. */
export async function downloadFigure(figure: Figure, format: FigureFormat, prefix: string): Promise<void> {
  saveFile(
    await renderFile(figure, format),
    `${prefix}-${figure.id}${format.endsWith("column") ? `-${format}.pdf` : `.${format}`}`,
  );
}

export function downloadTable(table: DataTable, format: TableFormat, prefix: string): void {
  saveFile(
    new Blob([format === "csv" ? BYTE_ORDER_MARK : "", formatTable(table, format)]),
    `${prefix}-${table.id}.${format}`,
  );
}
