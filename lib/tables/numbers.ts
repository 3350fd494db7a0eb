import type { Cell } from "./sheet";

export type DecimalMark = "." | ",";

/** "1.234" and "1,234" are each a little over one in some countries, and over a thousand in others. */
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const SPELLINGS: Record<DecimalMark, RegExp> = {
  ".": /^[+-]?(?:(?:[1-9]\d{0,2}(?:[, '’]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?$/i,
  ",": /^[+-]?(?:(?:[1-9]\d{0,2}(?:[. '’]\d{3})+|\d+)(?:,\d*)?|,\d+)(?:e[+-]?\d{1,3})?$/i,
};
const MARKS = [".", ","] as const;

function marksThatFit(text: string): DecimalMark[] {
  return MARKS.filter((mark) => SPELLINGS[mark].test(text));
}

/** The decimal marks that these cells use unambiguously. */
export function decimalMarksIn(cells: Iterable<Cell>): DecimalMark[] {
  const found = new Set<DecimalMark>();
  for (const cell of cells) {
    const fitting = typeof cell === "string" && /[.,]/.test(cell) ? marksThatFit(cell.replace(/ ?%$/, "")) : [];
    if (fitting.length === 1 && fitting[0]) found.add(fitting[0]);
  }
  return [...found];
}

export type ReadNumber = { value: number; fault?: undefined } | { fault: string };

/** `mark` is used only for a number that could be read both ways. */
export function readNumber(cell: Cell, mark: DecimalMark | null): ReadNumber {
  if (typeof cell === "number") return { value: cell };
  const text = /^[\d.]+$/.test(cell) ? cell : cell.normalize("NFKC").replace(/^[−–]/, "-");
  const used = EITHER_WAY.test(text) ? mark : marksThatFit(text)[0];
  if (used === undefined) return { fault: `“${cell}” is not a number.` };
  if (used === null) {
    const [whole, fraction] = [text.replace(/[.,]/, ""), Number(text.replace(",", "."))];
    return { fault: `“${cell}” could mean ${whole} or ${fraction}. Say which decimal mark the table uses.` };
  }
  return { value: Number(text.replace(used === "." ? /[, '’]/g : /[. '’]/g, "").replace(",", ".")) };
}

/** Moves the decimal point, since 28.9 / 100 is not 0.289 in binary. */
export function fromPercent(percent: number): number {
  const [digits, exponent] = percent.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) - 2}`);
}

/** Reads digits that may be grouped in threes, as pages write them. Null for any other text. */
export function readWholeNumber(text: string): number | null {
  const plain = text.normalize("NFKC").trim();
  return /^(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+)$/.test(plain) ? Number(plain.replace(/\D/g, "")) : null;
}
