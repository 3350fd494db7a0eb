import type { Element, ElementContent, Root, Text } from "hast";
import { distinct } from "@/lib/base/collections";
import type { Span } from "./words";

export interface Mark extends Span {
  kind: "match" | "note";
}

/** Each mark becomes a DOM element, and a reply that loops can match a search a million times. */
const MOST_MARKS = 1000;

export interface Piece {
  text: string;
  kinds: Mark["kind"][];
}

/** Splits a text wherever a mark starts or ends. Marks may overlap, and may extend beyond the text. */
export function splitPieces(text: string, marks: Mark[], offset: number = 0): Piece[] {
  const edges = marks.flatMap(({ start, end }) => [start - offset, end - offset]);
  const cuts = distinct([0, ...edges.filter((edge) => edge > 0 && edge < text.length)]).sort((a, b) => a - b);
  return cuts.map((from, index) => ({
    text: text.slice(from, cuts[index + 1]),
    kinds: distinct(
      marks.filter(({ start, end }) => start <= from + offset && from + offset < end).map(({ kind }) => kind),
    ),
  }));
}

function textNodes(parent: Root | Element): { node: Text; parent: Root | Element }[] {
  return parent.children.flatMap((node) =>
    node.type === "text" ? { node, parent } : node.type === "element" ? textNodes(node) : [],
  );
}

function toNode({ text, kinds }: Piece): ElementContent {
  const node: Text = { type: "text", value: text };
  if (kinds.length === 0) return node;
  return { type: "element", tagName: "mark", properties: { className: kinds }, children: [node] };
}

/** Wraps in `<mark>` what `marksIn` finds in the tree's text, across bold words, list items and the like. */
export function markTree(tree: Root, marksIn: (text: string) => Mark[]): void {
  const found = textNodes(tree);
  const marks = marksIn(found.map(({ node }) => node.value).join("")).slice(0, MOST_MARKS);
  if (marks.length === 0) return;
  let offset = 0;
  for (const { node, parent } of found) {
    // A lone newline lies between table rows or list items, where a `<mark>` element is not allowed.
    if (node.value !== "\n")
      parent.children.splice(parent.children.indexOf(node), 1, ...splitPieces(node.value, marks, offset).map(toNode));
    offset += node.value.length;
  }
}
