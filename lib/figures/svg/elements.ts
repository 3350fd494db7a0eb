import { isolateNames } from "@/lib/base/direction";
import { escapeMarkup } from "@/lib/base/markup";
import type { Mark } from "@/lib/figures/figure";
import { FLAG_MARKER, LETTERED, ROLE_COLOURS, ROLE_MARKERS } from "@/lib/figures/roles";

export const INK = "#1c1b19";
export const MUTED = "#57534d";
export const RULE = "#dedbd5";
export const TEXT_SIZE = 13;
export const LINE_HEIGHT = 17;

type Attributes = Record<string, string | number | undefined>;

/** A drawing with its origin at the top left. */
export interface Block {
  markup: string;
  height: number;
}

export function element(name: string, attributes: Attributes, children: string = ""): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) =>
        ` ${key}="${typeof value === "number" ? Number(value.toFixed(2)) : escapeMarkup(String(value))}"`,
    );
  return `<${name}${written.join("")}${children ? `>${children}</${name}>` : "/>"}`;
}

export function moved(x: number, y: number, markup: string): string {
  return element("g", { transform: `translate(${x.toFixed(2)} ${y.toFixed(2)})` }, markup);
}

export function text(words: string, attributes: Attributes): string {
  return element("text", attributes, escapeMarkup(isolateNames(words)));
}

export function line(x1: number, y1: number, x2: number, y2: number, attributes: Attributes): string {
  return element("line", { x1, y1, x2, y2, ...attributes });
}

export function referenceStroke({ referenceDash }: Mark): Attributes {
  return { stroke: MUTED, "stroke-width": 1.2, "stroke-dasharray": referenceDash };
}

export function marker(
  { role, hollow, turned, letter }: Mark,
  x: number,
  y: number,
  isFlagged: boolean = false,
): string {
  const colour = ROLE_COLOURS[role];
  const shape = element("path", {
    d: ROLE_MARKERS[role],
    transform: turned ? "rotate(45)" : letter && `scale(${LETTERED.scale})`,
    fill: hollow || isFlagged ? "#ffffff" : colour,
    stroke: colour,
    "stroke-width": 1.3,
  });
  const ink = hollow || isFlagged ? colour : "#ffffff";
  const inscription = letter
    ? text(letter, {
        y: LETTERED.baseline,
        "text-anchor": "middle",
        "font-size": LETTERED.size,
        "font-weight": "bold",
        fill: ink,
      })
    : "";
  return moved(
    x,
    y,
    shape + inscription + (isFlagged ? element("path", { d: FLAG_MARKER, stroke: colour, "stroke-width": 1.1 }) : ""),
  );
}

/** A slight overestimate for Helvetica and Arial, since there is no font here to measure. */
export function textWidth(words: string, size: number = TEXT_SIZE): number {
  let ems = 0;
  for (const character of words) {
    if (/[ijlft.,:;'()|! I]/.test(character)) ems += 0.3;
    else if (/[mwMW%@]|[^\0-\u2e7f]/u.test(character)) ems += 0.95;
    else ems += /[A-Z]/.test(character) ? 0.72 : 0.56;
  }
  return ems * size;
}

export function wrap(words: string, width: number, size: number = TEXT_SIZE): string[] {
  const lines = [""];
  const pieces = words.split(/(?<=[ -])/).flatMap((word) => (textWidth(word, size) > width ? [...word] : [word]));
  for (const piece of pieces) {
    const last = lines.at(-1) ?? "";
    if (last !== "" && textWidth((last + piece).trimEnd(), size) > width) lines.push(piece);
    else lines[lines.length - 1] = last + piece;
  }
  return lines.map((wrapped) => wrapped.trimEnd());
}

export function paragraph(words: string, width: number, { size = TEXT_SIZE, bold = false, fill = MUTED } = {}): Block {
  const lineHeight = size * 1.32;
  const lines = wrap(words, bold ? width / 1.08 : width, size);
  const attributes = { "font-size": size, "font-weight": bold ? "bold" : undefined, fill };
  return {
    markup: lines.map((wrapped, index) => text(wrapped, { y: size + index * lineHeight, ...attributes })).join(""),
    height: lines.length * lineHeight,
  };
}

export function stack(blocks: Block[], gap: number): Block {
  let y = 0;
  const markup = blocks.map((block) => {
    const placed = moved(0, y, block.markup);
    y += block.height + gap;
    return placed;
  });
  return { markup: markup.join(""), height: Math.max(0, y - gap) };
}
