import { z } from "zod";
import { sum } from "@/lib/stats/moments";

export const CLASS_NAMES = ["High", "Medium high", "Medium", "Medium low", "Low"] as const;
export const DISTRIBUTIONS = 4;
export const PRACTICE_ROUNDS = 4;
/** Each dollar of pay stands for this much income. */
export const INCOME_PER_DOLLAR = 10_000;

const CHANCE_TOLERANCE = 1e-6;

const chancesSchema = z
  .array(z.number().min(0).max(1, "Give a chance from 0 to 1, such as 0.25 for 25%."))
  .length(CLASS_NAMES.length, "Give a chance for each of the five classes.")
  .superRefine((chances, context) => {
    const total = sum(chances);
    if (Math.abs(total - 1) > CHANCE_TOLERANCE)
      context.addIssue(`The chances add up to ${Number(total.toFixed(7))}. Make them add up to 1.`);
  });

const distributionSchema = z
  .array(z.int().min(0).max(1_000_000_000))
  .length(CLASS_NAMES.length, "Give an income for each of the five classes.")
  .superRefine((incomes, context) => {
    const at = incomes.findIndex((income, index) => income > (incomes[index - 1] ?? Infinity));
    if (at < 0) return;
    const [lower, higher] = [at, at - 1].map(
      (index) => `${CLASS_NAMES[index]?.toLowerCase()} class (${incomes[index]})`,
    );
    context.addIssue(`The ${lower} earns more than the ${higher}. Put the incomes in order, the high class first.`);
  });

export const incomeTableSchema = z.strictObject({
  chances: chancesSchema,
  incomes: z.array(distributionSchema).length(DISTRIBUTIONS, "Give four distributions."),
});

/** The classes' chances and each distribution's incomes, the high class first. */
export type IncomeTable = z.output<typeof incomeTableSchema>;

/** The worked example, and the table that a group is paid from. */
export const EXAMPLE_TABLE: IncomeTable = {
  chances: [0.05, 0.1, 0.5, 0.25, 0.1],
  incomes: [
    [32000, 27000, 24000, 13000, 12000],
    [28000, 22000, 20000, 17000, 13000],
    [31000, 24000, 21000, 16000, 14000],
    [21000, 20000, 19000, 16000, 15000],
  ],
};

export const PRACTICE_TABLES: IncomeTable[] = [
  {
    chances: [0.1, 0.2, 0.4, 0.2, 0.1],
    incomes: [
      [28000, 25000, 20000, 15000, 12000],
      [35000, 30000, 25000, 15000, 10000],
      [30000, 29000, 28000, 27000, 6000],
      [25000, 22000, 19000, 16000, 13000],
    ],
  },
  {
    chances: [0.06306, 0.208333, 0.283333, 0.345274, 0.1],
    incomes: [
      [17000, 16000, 15000, 14000, 13000],
      [30000, 25000, 20000, 15000, 12500],
      [40000, 30000, 25000, 20000, 8000],
      [26000, 24000, 22000, 20000, 11000],
    ],
  },
  {
    chances: [0.013334, 0.043333, 0.583333, 0.26, 0.1],
    incomes: [
      [100000, 30000, 20000, 15000, 13000],
      [35000, 30000, 25000, 20000, 8000],
      [30000, 25000, 23000, 15000, 12000],
      [24000, 23000, 22000, 21000, 11000],
    ],
  },
  {
    chances: [0.05, 0.208333, 0.283333, 0.358334, 0.1],
    incomes: [
      [35000, 30000, 25000, 20000, 13000],
      [30000, 28000, 26000, 24000, 12000],
      [20000, 18000, 16000, 14000, 12000],
      [30000, 28000, 24000, 20000, 14000],
    ],
  },
];

export function timesMultiplier({ chances, incomes }: IncomeTable, multiplier: number): IncomeTable {
  return { chances, incomes: incomes.map((byClass) => byClass.map((income) => Math.round(income * multiplier))) };
}

/** The class that a fraction from 0 up to 1 falls in. A class with no chance is never dealt. */
export function classAt({ chances }: IncomeTable, fraction: number): number {
  let reached = 0;
  const found = chances.findIndex((chance) => fraction < (reached += chance));
  return found >= 0 ? found : chances.findLastIndex((chance) => chance > 0);
}
