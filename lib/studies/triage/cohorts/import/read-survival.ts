import { fromPercent, readNumber, type DecimalMark, type ReadNumber } from "@/lib/tables/numbers";
import type { Cell } from "@/lib/tables/sheet";
import { isMissing } from "./known-values";
import type { Reading } from "./reading";

const PERCENT_SIGN = / ?[%％]$/;
/** A column with no value above this may be a score out of five or ten, not a percentage. */
const HIGHEST_SCORE = 10;

export interface SurvivalColumn {
  /** How a number with no per cent sign is taken. */
  unit: "fraction" | "percent";
  /** The column gives the risk of death, which `read` turns into a survival chance. */
  isMortality: boolean;
  /** Every value is 0 or 1, as in a column that records who lived. */
  looksLikeOutcome: boolean;
  read(cell: Cell): ReadNumber;
}

const DEATH = String.raw`(?:mort|death|dead|dying|fatal|lethal|expire|non.?surv|not.?surv|(?<![a-z])p?die[ds]?(?![a-z]))`;
const NEGATED_DEATH = new RegExp(
  String.raw`(?:(?<![a-z])(?:not?|non|without|free.(?:of|from))|1 ?[-−–]).?${DEATH}|${DEATH}[a-z]*.?free`,
  "gi",
);
const FIRST_OUTCOME = new RegExp(`(${DEATH})|surv|alive`, "i");

/** The first outcome that a header names decides, so "survival (1 - mortality)" and "no death" mean survival. */
export function namesDeath(header: string): boolean {
  return FIRST_OUTCOME.exec(header.replace(NEGATED_DEATH, "survival"))?.[1] !== undefined;
}

/** Whether 1 means certain or 1% cannot be told from one cell, so the column is judged as a whole. */
export function survivalColumn(
  header: string,
  cells: Cell[],
  mark: DecimalMark | null,
  { given, isMortality }: { given: Reading["survivalUnit"]; isMortality: boolean },
): SurvivalColumn {
  const bare = cells
    .map((cell) => readNumber(cell, mark))
    .flatMap((read) => (read.fault === undefined && read.value > 0 ? read.value : []));
  const isMostlyLarge = bare.filter((value) => value > 1).length > bare.length / 2;
  // A workbook stores a cell that shows 71% as 0.71, whatever its header says.
  const namesPercent = /%|percent|pct|100/i.test(header);
  const isSaidToBePercent = isMostlyLarge && namesPercent;
  // Unlike a survival chance, a risk of death is often under 1% for a whole ward.
  const mayBePercent = isMortality && namesPercent && !isMostlyLarge;
  const unit =
    given ??
    (isSaidToBePercent || (isMostlyLarge && bare.some((value) => value > HIGHEST_SCORE)) ? "percent" : "fraction");

  function readChance(cell: Cell): ReadNumber {
    const hasSign = typeof cell === "string" && PERCENT_SIGN.test(cell);
    const number = readNumber(hasSign ? cell.replace(PERCENT_SIGN, "") : cell, mark);
    if (number.fault !== undefined) return { fault: `${number.fault} Give a chance such as 0.85 or 85%.` };
    const isAmongPercentages = unit === "percent" && (!isSaidToBePercent || typeof cell === "number");
    const isInDoubt = !hasSign && !given && (isAmongPercentages || (mayBePercent && typeof cell === "string"));
    if (isInDoubt && number.value > 0 && number.value <= 1) {
      const asFraction = Number((number.value * 100).toPrecision(12));
      return {
        fault: `Among percentages, “${cell}” could mean ${number.value}% or ${asFraction}%. Write it with a % sign.`,
      };
    }
    const value = hasSign || unit === "percent" ? fromPercent(number.value) : number.value;
    return value >= 0 && value <= 1
      ? { value }
      : { fault: `“${cell}” is not a chance. Give one from 0 to 1, or from 0% to 100% with its sign.` };
  }

  function read(cell: Cell): ReadNumber {
    const chance = readChance(cell);
    // Rounded, since 1 - 0.9 is not 0.1 in binary.
    return isMortality && chance.fault === undefined ? { value: Number((1 - chance.value).toFixed(14)) } : chance;
  }

  const stated = cells.filter((cell) => !isMissing(cell));
  const isCertain = (cell: Cell): boolean => {
    const chance = readChance(cell);
    return chance.fault === undefined && !PERCENT_SIGN.test(String(cell)) && Number.isInteger(chance.value);
  };
  return { unit, isMortality, looksLikeOutcome: stated.length > 0 && stated.every(isCertain), read };
}
