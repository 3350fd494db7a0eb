import { mean, sum } from "./moments";

/** One coder's yes-or-no label for each unit. Null is "not labelled". */
export type Ratings = readonly (boolean | null)[];

/** Krippendorff's alpha for two categories, with gaps. Null if the units with two labels or more show no variation. */
export function krippendorffAlpha(coders: readonly Ratings[]): number | null {
  const units = (coders[0] ?? [])
    .map((_, unit) => coders.flatMap((ratings) => ratings[unit] ?? []))
    .filter(({ length }) => length > 1)
    .map((labels) => ({ size: labels.length, yes: labels.filter(Boolean).length }));
  const [size, yes] = [sum(units.map((unit) => unit.size)), sum(units.map((unit) => unit.yes))];
  if (yes === 0 || yes === size) return null;
  const observed = sum(units.map((unit) => (unit.yes * (unit.size - unit.yes)) / (unit.size - 1)));
  return 1 - ((size - 1) * observed) / (yes * (size - yes));
}

/** The units that both labelled. */
function pairUp(first: Ratings, second: Ratings): [boolean, boolean][] {
  return first.flatMap((a, unit): [boolean, boolean][] => {
    const b = second[unit] ?? null;
    return a === null || b === null ? [] : [[a, b]];
  });
}

/** Cohen's kappa. Null if the two share no unit, or give all of them one label. */
export function cohenKappa(first: Ratings, second: Ratings): number | null {
  const pairs = pairUp(first, second);
  if (pairs.length === 0) return null;
  const [a, b] = [mean(pairs.map(([one]) => Number(one))), mean(pairs.map(([, other]) => Number(other)))];
  const chance = a * b + (1 - a) * (1 - b);
  return chance === 1 ? null : (mean(pairs.map(([one, other]) => Number(one === other))) - chance) / (1 - chance);
}

export interface Confusion extends Record<"bothYes" | "falseYes" | "falseNo" | "bothNo", number> {
  /** Null if the judge never says yes. */
  precision: number | null;
  /** Null if the truth is never yes. */
  recall: number | null;
}

export function countConfusion(judged: Ratings, truth: Ratings): Confusion {
  const pairs = pairUp(judged, truth);
  const count = (said: boolean, was: boolean): number => pairs.filter(([a, b]) => a === said && b === was).length;
  const [bothYes, falseYes, falseNo] = [count(true, true), count(true, false), count(false, true)];
  const shareBeside = (wrong: number): number | null => (bothYes + wrong === 0 ? null : bothYes / (bothYes + wrong));
  return {
    bothYes,
    falseYes,
    falseNo,
    bothNo: count(false, false),
    precision: shareBeside(falseYes),
    recall: shareBeside(falseNo),
  };
}
