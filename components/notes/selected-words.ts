import { withoutSpaces, type Quotation } from "@/lib/transcripts/quotations";

const BLOCKS = "p, li, pre, td, th";

/** The speaker's own words: labels and tables of allocations are no part of a quotation. */
function spokenNodes(turn: Element): Text[] {
  return [...turn.querySelectorAll(".reading")].flatMap((words) => {
    const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT);
    const nodes: Text[] = [];
    while (walker.nextNode()) nodes.push(walker.currentNode as Text);
    return nodes;
  });
}

function readQuotation(turn: Element, range: Range): Quotation {
  let [before, quotation] = ["", ""];
  let lastBlock: Element | null | undefined;
  for (const node of spokenNodes(turn)) {
    if (!range.intersectsNode(node)) {
      if (range.comparePoint(node, 0) < 0) before += node.data;
      continue;
    }
    const from = node === range.startContainer ? range.startOffset : 0;
    const block = node.parentElement?.closest(BLOCKS);
    before += node.data.slice(0, from);
    quotation += block === lastBlock ? "" : "\n";
    quotation += node.data.slice(from, node === range.endContainer ? range.endOffset : undefined);
    lastBlock = block;
  }
  return { quotation: quotation.replace(/\s*\n\s*/g, "\n").trim(), start: withoutSpaces(before).length };
}

export function wholeTurn(turn: Element): Quotation {
  const range = document.createRange();
  range.selectNodeContents(turn);
  return { ...readQuotation(turn, range), start: null };
}

export interface SelectedWords extends Quotation {
  /** Where the selection ends, relative to the top left corner of the turn's text. */
  left: number;
  top: number;
}

/** The part of the selection that lies in this turn, if any does. */
export function selectedWords(turn: Element): SelectedWords | null {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || !selection.containsNode(turn, true)) return null;
  const range = selection.getRangeAt(0);
  const quoted = readQuotation(turn, range);
  if (quoted.quotation === "") return null;
  const box = turn.getBoundingClientRect();
  const end = [...range.getClientRects()].findLast(({ width, bottom }) => width > 0 && bottom <= box.bottom + 1) ?? box;
  return { ...quoted, left: end.right - box.left, top: end.bottom - box.top };
}
