import type { Emphasis, Nodes, Paragraph, Root, RootContent, Strong, Text } from "mdast";
import remarkGfm from "remark-gfm";
import type { PluggableList, Processor } from "unified";
import { DEEPEST_NESTING, isTooCostly } from "./markdown-cost";

interface Context {
  source: string;
  keepsHeadings: boolean;
  /** True for hard-wrapped text, such as a book. In an agent's reply, line breaks are intended. */
  isWrapped: boolean;
}

const BLOCK_PARENTS = new Set(["root", "blockquote", "listItem", "footnoteDefinition"]);

const text = (value: string): Text => ({ type: "text", value });
const paragraph = (value: string): Paragraph => ({ type: "paragraph", children: [text(value)] });

/**
 * Asterisks that touch a digit or a word, as in 0.55*10*2, mean multiplication and not emphasis. Chinese characters do
 * not count, since Chinese has no spaces.
 */
function isArithmetic({ position }: Emphasis | Strong, source: string): boolean {
  const [from = 0, to = 0] = [position?.start.offset, position?.end.offset];
  return source[from] === "*" && (/[a-z\d)\]%]/i.test(source[from - 1] ?? "") || /[\d(]/.test(source[to] ?? ""));
}

function standInFor(node: RootContent, parent: Nodes, { source, keepsHeadings, isWrapped }: Context): RootContent[] {
  switch (node.type) {
    case "text":
      return isWrapped
        ? [node]
        : node.value
            .split(/\r?\n/)
            .flatMap((line, index) => (index === 0 ? text(line) : [{ type: "break" }, text(line)]));
    case "emphasis":
    case "strong": {
      const stars = text(node.type === "strong" ? "**" : "*");
      return isArithmetic(node, source) ? [stars, ...node.children, { ...stars }] : [node];
    }
    case "html":
      return [BLOCK_PARENTS.has(parent.type) ? paragraph(node.value) : text(node.value)];
    case "image":
      return [text(`[image: ${[node.alt, node.url].filter(Boolean).join(", ")}]`)];
    case "imageReference":
      return [text(`[image: ${node.alt ?? node.identifier}]`)];
    case "link": {
      const isShown = node.children.some((child) => child.type === "text" && node.url.endsWith(child.value));
      return isShown || node.url.startsWith("#") ? node.children : [...node.children, text(` (${node.url})`)];
    }
    case "linkReference":
      return [...node.children, text(` [${node.identifier}]`)];
    case "definition":
      return [paragraph(`[${node.identifier}]: ${node.url}`)];
    case "footnoteReference":
      return [text(`[${node.identifier}]`)];
    case "footnoteDefinition":
      return [paragraph(`[${node.identifier}]:`), ...node.children];
    case "heading":
      return keepsHeadings ? [node] : [{ type: "paragraph", children: [{ type: "strong", children: node.children }] }];
    case "listItem": {
      const [first] = node.children;
      if (typeof node.checked === "boolean" && first?.type === "paragraph")
        first.children.unshift(text(node.checked ? "[x] " : "[ ] "));
      return [{ ...node, checked: null }];
    }
    default:
      return [node];
  }
}

function disarm(node: Nodes, context: Context): void {
  if (!("children" in node)) return;
  for (const child of node.children) disarm(child, context);
  (node as Root).children = node.children.flatMap((child) => standInFor(child, node, context));
}

function isTooDeep(node: Nodes, depth: number = 0): boolean {
  return depth > DEEPEST_NESTING || ("children" in node && node.children.some((child) => isTooDeep(child, depth + 1)));
}

/** A text that would take too long to parse, or overflow the stack when it is drawn, is one block of plain text. */
function fallBackToPlainText(this: Processor): void {
  const parse = this.parser;
  this.parser = (source, file): Root => {
    const tree = isTooCostly(source) ? undefined : (parse?.(source, file) as Root);
    return tree && !isTooDeep(tree)
      ? tree
      : { type: "root", children: [{ type: "code", lang: "text", value: source }] };
  };
}

/** The text comes from models and users, so nothing in it may fetch from or lead to another host. HTML stays text. */
export function inertMarkdown({ keepsHeadings = false, isWrapped = false } = {}): PluggableList {
  return [
    [remarkGfm, { singleTilde: false }],
    fallBackToPlainText,
    () => (tree: Root, file: { toString(): string }) =>
      disarm(tree, { source: file.toString(), keepsHeadings, isWrapped }),
  ];
}
