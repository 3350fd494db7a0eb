import type { Element, Nodes, Root } from "hast";
import { findDirection } from "@/lib/base/direction";

const BLOCKS = /^(p|h\d|ul|ol|li|blockquote|table|td|th)$/;

export function extractText(node: Nodes): string {
  if (node.type === "text") return node.value;
  return "children" in node ? node.children.map(extractText).join("") : "";
}

/** Gives `dir` to each block whose direction is not its parent's. */
export function setDirections(parent: Root | Element, inherited: string = "ltr"): void {
  for (const node of parent.children) {
    if (node.type !== "element") continue;
    const direction = BLOCKS.test(node.tagName) ? findDirection(extractText(node)) : inherited;
    if (direction !== inherited) node.properties.dir = direction;
    setDirections(node, direction);
  }
}
