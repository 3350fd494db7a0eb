import type { Nodes, Paragraph, Root, RootContent, Text } from "mdast";
import remarkGfm from "remark-gfm";
import type { PluggableList } from "unified";

const BLOCK_PARENTS = new Set(["root", "blockquote", "listItem", "footnoteDefinition"]);

const text = (value: string): Text => ({ type: "text", value });
const paragraph = (value: string): Paragraph => ({ type: "paragraph", children: [text(value)] });

function standInFor(node: RootContent, parent: Nodes, keepsHeadings: boolean): RootContent[] {
  switch (node.type) {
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

function disarm(node: Nodes, keepsHeadings: boolean): void {
  if (!("children" in node)) return;
  for (const child of node.children) disarm(child, keepsHeadings);
  (node as Root).children = node.children.flatMap((child) => standInFor(child, node, keepsHeadings));
}

/** The text comes from models and users, so nothing in it may fetch from or lead to another host. HTML stays text. */
export function inertMarkdown({ keepsHeadings = false } = {}): PluggableList {
  return [[remarkGfm, { singleTilde: false }], () => (tree: Root) => disarm(tree, keepsHeadings)];
}
