import { strToU8, zipSync } from "fflate";

const WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

type Parts = Record<string, string>;

function zip(parts: Parts): Buffer {
  const files = Object.entries(parts).map(([name, text]) => [name, strToU8(text)] as const);
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 1 }));
}

export function wordPart(root: string, content: string): string {
  return `<?xml version="1.0"?><w:${root} xmlns:w="${WORD}" xmlns:r="${RELATIONS}">${content}</w:${root}>`;
}

export function wordRun(text: string): string {
  return `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
}

export function wordParagraph(text: string, style: string = "Normal"): string {
  return `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${wordRun(text)}</w:p>`;
}

export function makeDocx(body: string, more: Parts = {}): Buffer {
  return zip({ "word/document.xml": wordPart("document", `<w:body>${body}</w:body>`), ...more });
}

/** The chapters are stored in reverse, so that only the spine gives their order. Each is a file in `OPS/text`. */
export function makeEpub(chapters: string[], more: Parts = {}): Buffer {
  const items = chapters.map((_, index) => `<opf:item id="c${index}" href="text/part%20${index}.xhtml"/>`);
  const spine = chapters.map((_, index) => `<opf:itemref idref="c${index}"/>`);
  const files = chapters.map((body, index): [string, string] => [
    `OPS/text/part ${index}.xhtml`,
    `<?xml version="1.0" encoding="utf-8"?><html><head><title/></head><body>${body}</body></html>`,
  ]);
  return zip({
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
    "OPS/book.opf": `<opf:package><opf:manifest>${items.toReversed().join("")}
      <opf:item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
      </opf:manifest><opf:spine>${spine.join("")}</opf:spine></opf:package>`,
    ...Object.fromEntries(files.reverse()),
    ...more,
  });
}
