import { buffer } from "node:stream/consumers";
import { deflateSync } from "node:zlib";
import PDFDocument from "pdfkit";

interface Options {
  /** Printed at the top of each page that has text, with the page's number at its foot. */
  header?: string;
  password?: string;
}

/** A page for each text, with a line for each of its lines. Null is a page with a drawing and no text, like a scan. */
export function makePdf(pages: (string | null)[], { header, password }: Options = {}): Promise<Buffer> {
  const pdf = new PDFDocument({ autoFirstPage: false, userPassword: password, margin: 0 });
  for (const [index, text] of pages.entries()) {
    pdf.addPage().fontSize(10);
    if (text === null) {
      pdf.rect(72, 72, 400, 600).fill("grey");
      continue;
    }
    if (header) pdf.text(header, 72, 30);
    pdf.text(text, 72, 80, { width: 470 });
    if (header) pdf.text(String(index + 1), 300, 760);
  }
  pdf.end();
  return buffer(pdf);
}

/** One page, with this stream as its contents. */
function writePage(stream: string, { filters = "", resources = "" }): Buffer {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << ${resources} >> >>`,
    `<< /Length ${stream.length} /Filter [${filters}] >>\nstream\n${stream}\nendstream`,
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`, "latin1");
}

/** A small PDF whose one page unpacks to this much. With `asHex`, no search of the file finds the deflated stream. */
export function swellingPdf(megabytes: number, { asHex = false } = {}): Buffer {
  const packed = deflateSync(Buffer.alloc(megabytes * 2 ** 20, " "), { level: 1 });
  const stream = asHex ? `${packed.toString("hex")}>` : packed.toString("latin1");
  return writePage(stream, { filters: `${asHex ? "/ASCIIHexDecode " : ""}/FlateDecode` });
}

const ENCODINGS = { GB1: "UniGB-UCS2-H", CNS1: "UniCNS-UCS2-H", Japan1: "UniJIS-UCS2-H", Korea1: "UniKS-UCS2-H" };

/** Lines in a font that is not embedded, and whose characters only one of Adobe's CMaps can name. */
export function writeCjkPdf(ordering: keyof typeof ENCODINGS, lines: string[]): Buffer {
  const shown = lines.map((line) => `<${Buffer.from(line, "utf16le").swap16().toString("hex")}> Tj T*`);
  const descendant = `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /Song
    /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 2 >>
    /FontDescriptor << /Type /FontDescriptor /FontName /Song /Flags 6 >> >>`;
  const font = `<< /Type /Font /Subtype /Type0 /BaseFont /Song /Encoding /${ENCODINGS[ordering]} /DescendantFonts [${descendant}] >>`;
  return writePage(`BT /F1 10 Tf 12 TL 72 700 Td ${shown.join(" ")} ET`, { resources: `/Font << /F1 ${font} >>` });
}

/** One page that is drawn across, row by row. Each row has a text for each column, at these distances from the left. */
export function drawAcross(rows: string[][], columns: number[]): Buffer {
  const shown = rows.flatMap((texts, row) =>
    texts.map((text, column) => `1 0 0 1 ${columns[column]} ${700 - 12 * row} Tm (${text}) Tj`),
  );
  const font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>";
  return writePage(`BT /F1 10 Tf ${shown.join(" ")} ET`, { resources: `/Font << /F1 ${font} >>` });
}
