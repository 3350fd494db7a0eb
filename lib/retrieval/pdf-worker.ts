import { getDocumentProxy } from "unpdf";
import { packageFile } from "@/lib/base/package-root";
import { storableText } from "@/lib/base/storable";
import { MAX_BYTES, MAX_PDF_PAGES } from "./limits";
import { flowPages, type Line, type PagedText } from "./page-layout";
import { unpacksBeyond } from "./unpacked-size";

export type PdfFault = "locked" | "damaged" | "unpacks-too-large" | "too-many-pages";

// PDF.js prints a warning as it loads, before it can be told to be quiet. This thread has nothing else to say.
console.log = () => undefined;

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

async function linesOf(pdf: Pdf, number: number): Promise<Line[]> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    if (item.str.trim() !== "") {
      const [, , , , across = 0, up = 0] = item.transform as number[];
      // As the reader sees it, on a page that is turned too.
      const [x = 0, down = 0] = viewport.convertToViewportPoint(across, up) as number[];
      const size = item.height || 1;
      if (!line || Math.abs(line.y + down) > Math.max(size, line.size))
        lines.push((line = { text: "", x, y: -down, size }));
      // A footnote's mark is smaller and higher than the line that it opens.
      if (item.str.length > line.text.length) Object.assign(line, { y: -down, size });
    }
    if (line) line.text += item.str;
    if (item.hasEOL) line = undefined;
  }
  page.cleanup();
  return lines.map(({ text, ...place }) => ({ ...place, text: storableText(text).replace(/\s+/g, " ").trim() }));
}

/** The entry of the thread that reads a PDF. */
export default async function readPages(bytes: Uint8Array): Promise<PagedText | PdfFault> {
  if (unpacksBeyond(bytes, MAX_BYTES)) return "unpacks-too-large";
  const pages: Line[][] = [];
  try {
    // Without its character maps, PDF.js drops the text of many Chinese, Japanese and Korean fonts without a word.
    const pdf = await getDocumentProxy(bytes, { verbosity: 0, cMapUrl: `${packageFile("dist", "cmaps")}/` });
    if (pdf.numPages > MAX_PDF_PAGES) return "too-many-pages";
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await linesOf(pdf, number));
  } catch (error) {
    return (error as Error).name === "PasswordException" ? "locked" : "damaged";
  }
  return flowPages(pages);
}
