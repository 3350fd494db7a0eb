import { zipSync } from "fflate";
import mammoth from "mammoth";
import { InputError } from "@/lib/base/input-error";
import { OLD_WORD_FILE } from "./limits";
import { htmlToMarkdown } from "./read-html";
import type { NotedText } from "./remove-frame";
import { damaged, unzipDocument } from "./unzip-document";

const KIND = "a Word document";
const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='Quote'] => blockquote > p:fresh",
  "p[style-name^='toc '] => !",
];

/** Word keeps both its old format and a DOCX with a password in one kind of container. */
function refuseContainer(file: Buffer): void {
  if (file.toString("hex", 0, 4) !== "d0cf11e0") return;
  throw InputError.at(
    "",
    file.includes("EncryptedPackage", 0, "utf16le")
      ? "This document is locked with a password. Open it, save a copy without the password, and add that."
      : OLD_WORD_FILE,
  );
}

/** Mammoth knows only Word's own headings, and a journal's template has others. */
function mapOwnHeadings(styles: string): string[] {
  return styles.split("</w:style>").flatMap((style) => {
    const name = /<w:name w:val="([^"'\\]+)"/.exec(style)?.[1];
    const outline = /<w:outlineLvl w:val="(\d)"/.exec(style)?.[1];
    const level = outline ? Number(outline) + 1 : Number(/<w:basedOn w:val="Heading(\d)"/.exec(style)?.[1]);
    return name && level <= 6 ? `p[style-name='${name}'] => h${level}:fresh` : [];
  });
}

/** As Markdown, with tracked changes accepted, no comments, and the footnotes at the end. */
export async function readDocx(bytes: Uint8Array): Promise<NotedText> {
  refuseContainer(Buffer.from(bytes));
  // Mammoth would unpack without any limit, so it is given the parts that passed ours.
  const parts = await unzipDocument(bytes, KIND);
  const { value: html } = await mammoth
    .convertToHtml(
      { buffer: Buffer.from(zipSync(Object.fromEntries(parts), { level: 0 })) },
      {
        styleMap: [...STYLES, ...mapOwnHeadings(parts.get("word/styles.xml")?.toString() ?? "")],
        includeEmbeddedStyleMap: false,
        externalFileAccess: false,
        convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: "" })),
      },
    )
    .catch(() => {
      throw damaged(KIND);
    });
  const text = htmlToMarkdown(
    html.replace(/<ol><li id="(foot|end)note-/, "<h1>Notes</h1>$&").replace(/<a href="#\w+note-ref-\d+">↑<\/a>/g, ""),
  );
  const hasEquations = parts.get("word/document.xml")?.includes("<m:oMath");
  return hasEquations ? { text, note: "Its equations were left out." } : { text };
}
