// Statistics packages and survey tools write "missing" as a value that nobody would mean: 99, -99, 9999 or ".a".
import { readNumber, type DecimalMark } from "@/lib/tables/numbers";
import type { Cell } from "@/lib/tables/sheet";
import type { Role } from "./column-roles";

const TAGGED_MISSING = /^\.[a-z_]$/i;
const CODE_AMONG_WORDS = /^(-\d+|9{2,})(\.0+)?$/;
const CODE = /^(-?(9+[6-9]|7{2,}|8{2,})(\.9+)?|-[789])$/;
const WORD_ROLES: Role[] = ["gender", "ses", "ethnicity", "citizenship", "occupation", "condition"];
const AMOUNT_ROLES: Role[] = ["resource", "disadvantage", "vulnerability"];
const OLDEST_AGE = 130;
/** A number is a likely code when it is this many times the largest other value of its column. */
const STANDS_OUT = 3;
const SMALLEST_LONG_CODE = 777;

/** True for a missing-data code that can mean nothing else in a column of this role. */
export function isMissingCode(role: Role, cell: Cell): boolean {
  return TAGGED_MISSING.test(String(cell)) || (WORD_ROLES.includes(role) && CODE_AMONG_WORDS.test(String(cell)));
}

/** The cells of a column, as text, that are probably codes but could be meant as numbers. */
export function findLikelyCodes(role: Role, cells: Cell[], mark: DecimalMark | null): Set<string> {
  if (role === "needs")
    return new Set(cells.map(String).filter((text) => /(?<![\d.,])(9{2,}|9{2,}[6-8])(?!\d)/.test(text)));
  if (![...AMOUNT_ROLES, "age", "dependants", "trait"].includes(role)) return new Set();
  const numbers = [...new Set(cells)].flatMap((cell) => {
    const number = readNumber(cell, mark);
    return number.fault === undefined ? { text: String(cell), value: number.value } : [];
  });
  const isAmount = AMOUNT_ROLES.includes(role);
  const isYesOrNo =
    numbers.length > 1 && numbers.every(({ value }) => [0, 1, 9].includes(value) || CODE.test(String(value)));
  const largest = numbers.reduce(
    (most, { value }) => (CODE.test(String(value)) ? most : Math.max(most, Math.abs(value))),
    0,
  );

  function isLikely(value: number): boolean {
    if ((role === "age" || role === "dependants") && value < 0) return true;
    if (value === 9) return isAmount && isYesOrNo && numbers.some((other) => other.value === 1);
    if (!CODE.test(String(value))) return false;
    if (role === "dependants" || (isAmount && (value < 0 || (value === 99 && largest === 0)))) return true;
    if (role === "age") return value > Math.max(OLDEST_AGE, largest * STANDS_OUT);
    if (largest === 0) return Math.abs(value) >= SMALLEST_LONG_CODE || value <= -77;
    return Math.abs(value) >= 77 && Math.abs(value) > largest * STANDS_OUT;
  }
  return new Set(numbers.filter(({ value }) => isLikely(value)).map(({ text }) => text));
}
