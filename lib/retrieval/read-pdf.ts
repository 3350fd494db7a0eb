import { getDocumentProxy } from "unpdf";
import { InputError } from "@/lib/base/input-error";
import { packageFile } from "@/lib/base/package-root";
import { storableText } from "@/lib/base/storable";
import { formatCount } from "@/lib/base/wording";
import { MAX_BYTES, MAX_MEGABYTES, MAX_PDF_PAGES, SPLIT_FILE } from "./limits";
import { orderColumns, type Fragment } from "./page-columns";
import { flowPages, type Line, type PagedText } from "./page-layout";
import { unpacksBeyond } from "./unpacked-size";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** In type sizes. A gap this wide may be the gutter between two columns. */
const WIDE_GAP = 0.8;

async function readLines(pdf: Pdf, number: number): Promise<Line[]> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const rows: Fragment[][] = [];
  let last: Fragment | undefined;
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    if (item.str.trim() !== "") {
      const [, , , , across = 0, up = 0] = item.transform as number[];
      // Viewport coordinates are right on a rotated page too.
      const [x = 0, down = 0] = viewport.convertToViewportPoint(across, up) as number[];
      const size = item.height || 1;
      const isNewRow = !last || Math.abs(last.y + down) > Math.max(size, last.size);
      if (isNewRow) rows.push([]);
      if (!last || isNewRow || Math.max(x - last.right, last.x - x - item.width) > WIDE_GAP * size) {
        last = { text: "", x, y: -down, size, right: x };
        rows.at(-1)?.push(last);
      }
      last.right = Math.max(last.right, x + item.width);
      // A footnote's mark is smaller and higher than the line that it opens.
      if (item.str.length > last.text.length) Object.assign(last, { y: -down, size });
    }
    if (last) last.text += item.str;
    if (item.hasEOL) last = undefined;
  }
  page.cleanup();
  return orderColumns(rows).map((line) => ({ ...line, text: storableText(line.text).replace(/\s+/g, " ").trim() }));
}

function refuseUnreadable({ name }: Error): never {
  throw InputError.at(
    "",
    name === "PasswordException"
      ? "This PDF is locked with a password. Open it, save a copy without the password, and add that."
      : "This PDF is damaged or incomplete, and cannot be opened. Download or save it again.",
  );
}

/** Sets no limit of time or memory: `readUpload` runs it in a child process that has both. */
export async function readPdf(bytes: Uint8Array): Promise<PagedText> {
  if (unpacksBeyond(bytes, MAX_BYTES))
    throw InputError.at(
      "",
      `This PDF unpacks to more than ${MAX_MEGABYTES} MB, not counting its pictures. ${SPLIT_FILE}`,
    );
  // Without its character maps, PDF.js silently drops the text of many Chinese, Japanese and Korean fonts.
  const options = { verbosity: 0, cMapUrl: `${packageFile("dist", "cmaps")}/` };
  // PDF.js refuses a Buffer, and takes ownership of the array that it is given, so it gets a copy.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), options).catch(refuseUnreadable);
  if (pdf.numPages > MAX_PDF_PAGES)
    throw InputError.at("", `This PDF has more than ${formatCount(MAX_PDF_PAGES)} pages. ${SPLIT_FILE}`);
  const pages: Line[][] = [];
  for (let number = 1; number <= pdf.numPages; number++)
    pages.push(await readLines(pdf, number).catch(refuseUnreadable));
  return flowPages(pages);
}
