import { isUtf8 } from "node:buffer";
import type { Element, ElementContent, Root, RootContent } from "hast";
import { fromHtml } from "hast-util-from-html";
import { select, selectAll } from "hast-util-select";
import { toMdast } from "hast-util-to-mdast";
import { gfmTableToMarkdown } from "mdast-util-gfm-table";
import { defaultHandlers, toMarkdown, type Options } from "mdast-util-to-markdown";
import { decodeText } from "@/lib/base/decode-text";
import { InputError } from "@/lib/base/input-error";

const NOT_THE_TEXT = [
  "head, script, style, noscript, nav, button, input, select, textarea, img, svg, iframe, object, audio, video",
  'del, s, strike, rt, rp, annotation, [hidden], [style*="display:none"], [style*="display: none"]',
  "[role=navigation], [role=banner], [role=contentinfo], [role=dialog], [role=doc-pagebreak], [role=doc-backlink]",
  String.raw`[epub\:type=pagebreak], .pagenum, .mw-editsection`,
].join();
/** Markdown for these would put marks and addresses inside the sentences that agents quote. */
const ONLY_WORDS = new Set("a b strong i em u mark code kbd samp tt var math wbr".split(" "));
const TABLE_PARTS = new Set("table thead tbody tfoot tr td th caption".split(" "));
const BLOCKS = new Set("br p div ul ol li dl dt dd blockquote pre hr".split(" "));
const LONGEST_CELL = 1000;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const MARKDOWN: Options = {
  bullet: "-",
  rule: "_",
  extensions: [gfmTableToMarkdown({ tablePipeAlign: false })],
  // The usual backslash would end every line of a verse.
  handlers: {
    break: (...given: Parameters<typeof defaultHandlers.break>) => defaultHandlers.break(...given).replace("\\", "  "),
  },
};

interface Place {
  leftOut: Set<Element>;
  isOneLine?: boolean;
  keepsLines?: boolean;
  isLayout?: boolean;
}

/** Reads HTML and XML alike. An HTML parser would take XML's `<title/>` to stay open, and hide all that follows. */
export function parseMarkup(markup: string): Root {
  return fromHtml(markup.replace(/<(?!br\b)([\w:]+)(\s[^<>]*)?\/>/gi, "<$1$2></$1>"));
}

export function textIn(node: RootContent): string {
  return node.type === "element" ? node.children.map(textIn).join("") : node.type === "text" ? node.value : "";
}

function makeElement(tagName: string, children: ElementContent[] = []): Element {
  return { type: "element", tagName, properties: {}, children };
}

function makeText(value: string): ElementContent {
  return { type: "text", value };
}

/** Older pages use a table to lay out their prose. */
function isLayout(table: Element): boolean {
  return (
    select("h1, h2, h3, h4, h5, h6, table table", table) !== undefined ||
    select("tr > * + *", table) === undefined ||
    selectAll("td", table).some((cell) => textIn(cell).length > LONGEST_CELL)
  );
}

/** Markdown has no caption, and every table has a header. */
function fitTable(table: Element): Element[] {
  for (const cell of selectAll("td", select("tr", table))) cell.tagName = "th";
  return [...selectAll("caption", table).map(({ children }) => makeElement("p", children)), table];
}

/** Reduces a node to words in headings, paragraphs, lists, quotations and tables. */
function simplify(node: RootContent, place: Place): ElementContent[] {
  if (node.type === "text") {
    const text = node.value.replace(/[\u00AD\uFEFF]/g, "").replace(/[^\S\n]/g, " ");
    if (!place.keepsLines) return [makeText(text)];
    return text.split("\n").flatMap((line, index) => [...(index > 0 ? [makeElement("br")] : []), makeText(line)]);
  }
  if (node.type !== "element" || place.leftOut.has(node)) return [];
  const { tagName } = node;
  const isHeading = /^h[1-6]$/.test(tagName);
  const inner = { ...place, isLayout: tagName === "table" ? isLayout(node) : place.isLayout };
  inner.isOneLine ||= isHeading || (/^t[dh]$/.test(tagName) && !inner.isLayout);
  inner.keepsLines = !inner.isOneLine && (place.keepsLines === true || tagName === "pre");
  const children = node.children.flatMap((child) => simplify(child, inner));

  const isRaised = tagName === "sup" || String(node.properties["epub:type"]).includes("noteref");
  if (isRaised && /^\d+$/.test(textIn(node)))
    return [makeText(textIn(node).replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit))))];
  if (ONLY_WORDS.has(tagName)) return children;
  if (place.isOneLine && BLOCKS.has(tagName)) return [makeText(" "), ...children, makeText(" ")];
  if (tagName === "pre" || (inner.isLayout && TABLE_PARTS.has(tagName))) return [makeElement("div", children)];
  const simple = { ...node, children, position: undefined };
  if (tagName === "table") return fitTable(simple);
  return isHeading && textIn(simple).trim() === "" ? [] : [simple];
}

/** A page's main text. Nothing that it links to or embeds is fetched, and no script is run. */
export function htmlToMarkdown(html: string): string {
  try {
    const page = parseMarkup(html);
    const place = { leftOut: new Set(selectAll(NOT_THE_TEXT, page)) };
    const main = selectAll("main, [role=main]:not(main *, :has(main))", page).filter((one) => textIn(one).trim());
    const children = (main.length > 0 ? main : page.children).flatMap((node) => simplify(node, place));
    return (
      toMarkdown(toMdast({ type: "root", children }), MARKDOWN)
        // Agents would quote the backslash of "\[1]" and "R\&D", which read rightly without it.
        .replace(/(\\\\)|\\(\[|&(?!#?\w+;))/g, "$1$2")
        .replace(/\n(?: *\n)+/g, "\n\n")
        .trim()
    );
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw InputError.at("", "This file's markup is nested too deeply to read. Save its text as a .txt file.");
  }
}

/** A page that is not UTF-8 usually says what it is, which is surer than a guess. */
export function readHtml(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 2048));
  const declared = /(?:charset|encoding)=["']?(?!utf)(\w[\w-]+)/i.exec(start)?.[1];
  return htmlToMarkdown(decodeText(bytes, isUtf8(bytes) ? undefined : declared).text);
}
