import type { Nodes } from "hast";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { escapeMarkup } from "@/lib/base/markup";
import { inertMarkdown } from "./inert-markdown";

const toTree = unified().use(remarkParse).use(inertMarkdown()).use(remarkRehype).freeze();
const toMarkdown = unified().use(remarkParse).use(inertMarkdown()).use(remarkStringify, { bullet: "-" }).freeze();

function parseTree(markdown: string): Nodes {
  return toTree.runSync(toTree.parse(markdown), markdown);
}

function extractText(node: Nodes): string {
  if (node.type === "text") return node.value;
  return "children" in node ? node.children.map(extractText).join("") : "";
}

function renderHtml(node: Nodes): string {
  if (node.type === "text") return escapeMarkup(node.value);
  const inner = "children" in node ? node.children.map(renderHtml).join("") : "";
  if (node.type !== "element") return inner;
  const { tagName, properties } = node;
  if (tagName === "br" || tagName === "hr") return `<${tagName}>`;
  return `<${tagName}${typeof properties.start === "number" ? ` start="${properties.start}"` : ""}>${inner}</${tagName}>`;
}

/** The plain text that a page shows for this Markdown. */
export function markdownAsText(markdown: string): string {
  return extractText(parseTree(markdown));
}

export function markdownAsHtml(markdown: string): string {
  return renderHtml(parseTree(markdown));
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
