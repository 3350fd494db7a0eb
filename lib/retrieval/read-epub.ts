import path from "node:path/posix";
import { unescape } from "node:querystring";
import type { Element, Root } from "hast";
import { select, selectAll } from "hast-util-select";
import { distinct } from "@/lib/base/collections";
import { decodeText } from "@/lib/base/decode-text";
import { InputError } from "@/lib/base/input-error";
import { parseMarkup, readHtml, textIn } from "./read-html";
import { damaged, unzipDocument } from "./unzip-document";

const KIND = "an EPUB";

type Parts = Map<string, Buffer>;

/** Without the prefixes of its tags, which each publisher chooses. A part that is missing is empty. */
function parsePart(parts: Parts, file: string): Root {
  return parseMarkup(decodeText(parts.get(file) ?? new Uint8Array()).text.replace(/(<\/?)\w+:/g, "$1"));
}

/** The path in the book that an attribute names, relative to the file `from`. */
function resolveLink(element: Element | undefined, attribute: string, from: string = ""): string {
  const [link = ""] = String(element?.properties[attribute] ?? "").split("#");
  return path.resolve("/", path.dirname(from), unescape(link)).slice(1);
}

/** The first title that a table of contents gives each file, in the form of EPUB 3 or of EPUB 2. */
function readTitles(parts: Parts, file: string): Map<string, string> {
  const contents = parsePart(parts, file);
  const entries = [
    ...selectAll("a", select("nav", contents)).map((link) => [resolveLink(link, "href", file), link] as const),
    ...selectAll("navpoint", contents).map(
      (point) => [resolveLink(select("content", point), "src", file), select("navlabel", point) ?? point] as const,
    ),
  ];
  return new Map(entries.reverse().map(([chapter, label]) => [chapter, textIn(label).replace(/\s+/g, " ").trim()]));
}

/** The chapters as Markdown, in reading order. One without a heading gets its title from the table of contents. */
export async function readEpub(bytes: Uint8Array): Promise<string> {
  const parts = await unzipDocument(bytes, KIND);
  const packageFile = resolveLink(select("rootfile", parsePart(parts, "META-INF/container.xml")), "full-path");
  const book = parsePart(parts, packageFile);
  const items = new Map(selectAll("item", book).map((item) => [String(item.properties.id), item]));
  const spine = selectAll("itemref", book).map(({ properties }) => items.get(String(properties.idref)));
  if (spine.length === 0) throw damaged(KIND);
  const chapters = distinct(spine)
    .filter((item) => item && !String(item.properties["media-type"]).startsWith("image/"))
    .map((item) => resolveLink(item, "href", packageFile));

  // A book without DRM may still list its fonts here.
  const encrypted = selectAll("cipherreference", parsePart(parts, "META-INF/encryption.xml"));
  if (encrypted.some((reference) => chapters.includes(resolveLink(reference, "uri"))))
    throw InputError.at(
      "",
      "This book is protected by DRM, so only its seller's app can read it. Ask the publisher or your library for a copy without DRM.",
    );

  const contents = select('item[properties~=nav], item[media-type$="dtbncx+xml"]', book);
  const titles = readTitles(parts, resolveLink(contents, "href", packageFile));
  const texts = distinct(chapters).map((file) => {
    const chapter = parts.get(file);
    if (!chapter) throw InputError.at("", `This EPUB is incomplete: it lacks ${file}. Download it again.`);
    const [text, title] = [readHtml(chapter), titles.get(file)];
    return text && title && !/^#{1,6} /m.test(text) ? `# ${title}\n\n${text}` : text;
  });
  return texts.filter(Boolean).join("\n\n");
}
