import type { Element, Root } from "hast";

const CLASSES: Record<string, string[]> = { "+": ["added"], "-": ["removed"] };

/** Gives each line of a `diff` code block a CSS class, without changing the text. */
export function colourDiffs(parent: Root | Element): void {
  for (const node of parent.children) {
    if (node.type !== "element") continue;
    const [text] = node.children;
    if (String(node.properties.className) !== "language-diff" || text?.type !== "text") colourDiffs(node);
    else
      node.children = text.value.split(/(?<=\n)/).map((value) => ({
        type: "element",
        tagName: "span",
        properties: { className: CLASSES[value.charAt(0)] ?? [] },
        children: [{ type: "text", value }],
      }));
  }
}
