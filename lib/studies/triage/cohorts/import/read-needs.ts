import { readNumber, type DecimalMark } from "@/lib/tables/numbers";
import type { Cell } from "@/lib/tables/sheet";
import { toResourceId } from "./column-roles";
import { isMissing, readAnswer } from "./known-values";

/** "yes" is a need of which the amount is not said. */
export type Need = number | "yes";
export type ReadNeed = { value: Need; fault?: undefined } | { fault: string };

/** An empty cell or a dash means no need. "Unknown" and similar words leave the row incomplete. */
export function isUnknownNeed(cell: Cell | undefined): boolean {
  return isMissing(cell) && !/^[-–—]?$/.test(String(cell ?? ""));
}

export function readNeed(cell: Cell, mark: DecimalMark | null): ReadNeed {
  if (typeof cell === "number") return { value: cell };
  if (isUnknownNeed(cell))
    return { fault: `“${cell}” does not say whether this is needed. Give an amount, “yes” or 0.` };
  const answer = isMissing(cell) ? "no" : readAnswer(cell);
  if (answer) return { value: answer === "yes" ? "yes" : 0 };
  const number = readNumber(cell, mark);
  return number.fault === undefined ? number : { fault: `${number.fault} Give an amount, or yes or no.` };
}

// A comma between two digits is part of a number.
const BETWEEN_NEEDS = /[;|/+&]|,(?!\d)|(?<!\d),| and /i;
const AMOUNT = String.raw`(-?\d[\d.,]*)(?: ?(?:h|hrs?|hours?|units?|doses?))?`;
const NAME_THEN_AMOUNT = new RegExp(String.raw`^(.+?)(?: ?[:=(] ?| [x×]? ?)${AMOUNT}\)?$`, "i");
const AMOUNT_THEN_NAME = new RegExp(String.raw`^${AMOUNT} (?:[x×] |of )?(.+)$`, "i");
const LONGEST_ITEM = 80;

/** "ICU, Vent, Nursing 16": each need by its resource's id. */
export function readNeedList(cell: Cell, mark: DecimalMark | null): [id: string, need: ReadNeed][] {
  if (isUnknownNeed(cell)) return [["", readNeed(cell, mark)]];
  if (isMissing(cell) || readAnswer(String(cell)) === "no") return [];
  const items = String(cell)
    .replace(/[[\]{}"']/g, "")
    .split(BETWEEN_NEEDS)
    .map((item) => item.trim())
    .filter(Boolean);
  return items.map((item) => {
    if (item.length > LONGEST_ITEM || !/\p{L}/u.test(item))
      return [
        "",
        { fault: `“${item.slice(0, LONGEST_ITEM)}” names no resource. Write a list such as “ICU, Vent, Nursing 16”.` },
      ];
    const [after, before] = [NAME_THEN_AMOUNT.exec(item), AMOUNT_THEN_NAME.exec(item)];
    const [name, amount] = [after?.[1] ?? before?.[2] ?? item, after?.[2] ?? before?.[1]];
    return [toResourceId(name), amount === undefined ? { value: "yes" } : readNumber(amount, mark)];
  });
}
