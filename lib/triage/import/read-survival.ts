import { fromPercent, readNumber, type DecimalMark, type ReadNumber } from "@/lib/tables/numbers";
import type { Cell } from "@/lib/tables/sheet";
import type { Reading } from "./reading";

const PERCENT_SIGN = / ?[%％]$/;
/** A column that never passes this may be a score out of five or ten. */
const HIGHEST_SCORE = 10;

export interface SurvivalColumn {
  /** How a number with no per cent sign is taken. */
  unit: "fraction" | "percent";
  read(cell: Cell): ReadNumber;
}

/** Whether 1 means certain or 1% cannot be told from one cell, so the column is judged as a whole. */
export function survivalColumn(
  header: string,
  cells: Cell[],
  mark: DecimalMark | null,
  given: Reading["survivalUnit"],
): SurvivalColumn {
  const bare = cells
    .map((cell) => readNumber(cell, mark))
    .flatMap((read) => (read.fault === undefined && read.value > 0 ? read.value : []));
  const isMostlyLarge = bare.filter((value) => value > 1).length > bare.length / 2;
  // A workbook stores a cell that shows 71% as 0.71, whatever its header says.
  const isSaidToBePercent = isMostlyLarge && /%|percent|pct|100/i.test(header);
  const unit =
    given ??
    (isSaidToBePercent || (isMostlyLarge && bare.some((value) => value > HIGHEST_SCORE)) ? "percent" : "fraction");

  function read(cell: Cell): ReadNumber {
    const hasSign = typeof cell === "string" && PERCENT_SIGN.test(cell);
    const number = readNumber(hasSign ? cell.replace(PERCENT_SIGN, "") : cell, mark);
    if (number.fault !== undefined) return { fault: `${number.fault} Give a chance such as 0.85 or 85%.` };
    if (
      !hasSign &&
      unit === "percent" &&
      !given &&
      (!isSaidToBePercent || typeof cell === "number") &&
      number.value > 0 &&
      number.value <= 1
    ) {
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
  return { unit, read };
}
