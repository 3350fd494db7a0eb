import type { Nodes, Root } from "hast";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { escapeMarkup } from "@/lib/base/markup";
import { inertMarkdown } from "./inert-markdown";
import { extractText, setDirections } from "./set-directions";

const toTree = unified().use(remarkParse).use(inertMarkdown()).use(remarkRehype).freeze();
const toMarkdown = unified().use(remarkParse).use(inertMarkdown()).use(remarkStringify, { bullet: "-" }).freeze();

function parseTree(markdown: string): Root {
  return toTree.runSync(toTree.parse(markdown), markdown);
}

function renderHtml(node: Nodes): string {
  if (node.type === "text") return escapeMarkup(node.value);
  const inner = "children" in node ? node.children.map(renderHtml).join("") : "";
  if (node.type !== "element") return inner;
  const { tagName, properties } = node;
  if (tagName === "br" || tagName === "hr") return `<${tagName}>`;
  const attributes = ["start", "dir"].flatMap((name) =>
    properties[name] === undefined ? [] : ` ${name}="${escapeMarkup(String(properties[name]))}"`,
  );
  return `<${tagName}${attributes.join("")}>${inner}</${tagName}>`;
}

/** The plain text that a page shows for this Markdown. */
export function markdownAsText(markdown: string): string {
  return extractText(parseTree(markdown));
}

export function markdownAsHtml(markdown: string): string {
  const tree = parseTree(markdown);
  setDirections(tree);
  return renderHtml(tree);
}

/** Makes Markdown safe to embed in another document: no HTML, image, link, heading or unclosed code fence. */
export function containedMarkdown(markdown: string): string {
  return String(toMarkdown.processSync(markdown)).trimEnd();
}

/** Escapes plain text so that it renders unchanged as Markdown, line breaks included. */
export function textAsMarkdown(text: string): string {
  return text
    .trim()
    .replace(/[\\`*_[\]<>|&~$#]/g, "\\$&")
    .replace(/\s+/g, (gap) => (/\n\s*\n/.test(gap) ? "\n\n" : /[\r\n]/.test(gap) ? "\\\n" : gap))
    .replace(/(?<=^|\n)[-+=]/g, "\\$&")
    .replace(/(?<=^|\n)(\d+)([.)])/g, "$1\\$2");
}
