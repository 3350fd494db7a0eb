import { distinct, itemAt } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import type { IncomeTable } from "./income-tables";

/** Agents refer to the principles by number, from 1. */
export const PRINCIPLES = ["floor", "average", "average-with-floor", "average-with-range"] as const;
export type Principle = (typeof PRINCIPLES)[number];

export const PRINCIPLE_NAMES: Record<Principle, string> = {
  floor: "Highest floor",
  average: "Highest average",
  "average-with-floor": "Average with a floor",
  "average-with-range": "Average with a range",
};

export interface Choice {
  principle: Principle;
  /** In dollars. Null for the two principles that take none. */
  amount: number | null;
}

export function takesAmount(principle: Principle): boolean {
  return principle === "average-with-floor" || principle === "average-with-range";
}

export function isSameChoice(a: Choice, b: Choice): boolean {
  return a.principle === b.principle && a.amount === b.amount;
}

export function formatDollars(amount: number, decimals: number = 0): string {
  return `$${amount.toLocaleString("en-GB", { minimumFractionDigits: decimals, maximumFractionDigits: decimals })}`;
}

export function describeChoice({ principle, amount }: Choice): string {
  return PRINCIPLE_NAMES[principle] + (amount === null ? "" : ` of ${formatDollars(amount)}`);
}

export interface Distribution {
  low: number;
  range: number;
  /** Weighted by the classes' chances. */
  mean: number;
}

export function listDistributions({ incomes, chances }: IncomeTable): Distribution[] {
  return incomes.map((byClass) => ({
    low: Math.min(...byClass),
    range: Math.max(...byClass) - Math.min(...byClass),
    // Rounded, so that floating-point error never breaks a tie.
    mean: Number(sum(byClass.map((income, index) => income * itemAt(chances, index))).toPrecision(13)),
  }));
}

/** The position of the distribution that a choice picks. A tie goes to the first. */
export function pick(table: IncomeTable, { principle, amount }: Choice): number {
  const all = listDistributions(table);
  const best = (among: Distribution[], score: (one: Distribution) => number): number =>
    all.indexOf(among.reduce((leader, one) => (score(one) > score(leader) ? one : leader)));
  const hasRange = principle === "average-with-range";
  const allowed = all.filter(({ low, range }) => amount === null || (hasRange ? range <= amount : low >= amount));
  if (principle !== "floor" && allowed.length > 0) return best(allowed, ({ mean }) => mean);
  return best(all, ({ low, range }) => (hasRange ? -range : low));
}

/** The two plain principles, and each amount at which a constraint admits or excludes one more distribution. */
export function tellingChoices(table: IncomeTable): Choice[] {
  const all = listDistributions(table);
  const withEach = (principle: Principle, amounts: number[]): Choice[] =>
    distinct(amounts)
      .filter((amount) => amount > 0)
      .sort((a, b) => a - b)
      .map((amount) => ({ principle, amount }));
  return [
    { principle: "floor", amount: null },
    { principle: "average", amount: null },
    ...withEach(
      "average-with-floor",
      all.map(({ low }) => low),
    ),
    ...withEach(
      "average-with-range",
      all.map(({ range }) => range),
    ),
  ];
}
