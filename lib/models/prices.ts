import { z } from "zod";
import { countOf, formatCount } from "@/lib/base/wording";

const rateSchema = z.number().min(0).max(100_000);

/** US dollars for a million tokens. Cached tokens cost as other input does unless they have a price of their own. */
export const priceSchema = z.strictObject({
  input: rateSchema,
  output: rateSchema,
  cacheRead: rateSchema.optional(),
  cacheWrite: rateSchema.optional(),
});

export type Price = z.output<typeof priceSchema>;
/** By model. A model's name always holds a colon, so none is a key that every object has. */
export type Prices = Record<string, Price>;

export const budgetSchema = z.strictObject({
  usd: z.number().gt(0).max(10_000_000).optional(),
  /** Input and output together. */
  tokens: z.int().min(1).optional(),
});

export type Budget = z.output<typeof budgetSchema>;

/** The calls to one model, added up. `input` includes the cached tokens. */
export interface Spending {
  model: string;
  calls: number;
  /** Calls for which the provider gave no count of tokens. */
  unmetered: number;
  /** Tries that a provider's fault ended. */
  retries: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Bill extends Omit<Spending, "model"> {
  /** Null when any price or count of tokens is unknown. */
  usd: number | null;
  /** The part of the cost that is known. */
  knownUsd: number;
  unpriced: string[];
}

export function costOf(
  { input, output, cacheRead, cacheWrite }: Pick<Spending, "input" | "output" | "cacheRead" | "cacheWrite">,
  price: Price,
): number {
  const fresh = Math.max(0, input - cacheRead - cacheWrite);
  const cached = cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
  return (fresh * price.input + cached + output * price.output) / 1_000_000;
}

export function billOf(spent: Spending[], prices: Prices): Bill {
  const total = (amountOf: (spending: Spending) => number): number =>
    spent.reduce((sum, spending) => sum + amountOf(spending), 0);
  const [calls = 0, unmetered = 0, retries = 0, input = 0, output = 0, cacheRead = 0, cacheWrite = 0] = (
    ["calls", "unmetered", "retries", "input", "output", "cacheRead", "cacheWrite"] as const
  ).map((key) => total((spending) => spending[key]));
  const unpriced = [...new Set(spent.filter(({ calls }) => calls > 0).map(({ model }) => model))].filter(
    (model) => !prices[model],
  );
  // To a billionth of a dollar, which keeps the noise of binary sums out of files.
  const knownUsd = Number(
    total((spending) => {
      const price = prices[spending.model];
      return price ? costOf(spending, price) : 0;
    }).toFixed(9),
  );
  const usd = unpriced.length > 0 || unmetered > 0 ? null : knownUsd;
  return { calls, unmetered, retries, input, output, cacheRead, cacheWrite, usd, knownUsd, unpriced };
}

/** A fraction of a cent never reads as $0.00. */
export function formatUsd(usd: number): string {
  const digits =
    usd > 0 && usd < 0.1
      ? { minimumSignificantDigits: 1, maximumSignificantDigits: 2 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `$${usd.toLocaleString("en-GB", digits)}`.replace(/^\$0\.(\d)$/, "$$0.$10");
}

export function describeCost({ usd, knownUsd }: Pick<Bill, "usd" | "knownUsd">): string {
  if (usd !== null) return formatUsd(usd);
  return knownUsd > 0 ? `at least ${formatUsd(knownUsd)}` : "cost unknown";
}

export function describeTokens({ calls, unmetered, input, output }: Bill): string {
  return calls > 0 && unmetered === calls && input + output === 0
    ? "tokens unknown"
    : `${unmetered > 0 ? "at least " : ""}${countOf(input + output, "token")}`;
}

/** "12 model calls, 48,000 tokens, $0.21" */
export function describeBill(bill: Bill): string {
  return `${countOf(bill.calls, "model call")}, ${describeTokens(bill)}, ${describeCost(bill)}`;
}

export function describeBudget({ usd, tokens }: Budget): string {
  return [usd === undefined ? [] : formatUsd(usd), tokens === undefined ? [] : countOf(tokens, "token")]
    .flat()
    .join(" or ");
}

/** Why no further call may be made under this budget, or null. */
export function whyOverBudget(bill: Bill, { usd, tokens }: Budget): string | null {
  const cure = "Raise or remove the budget to resume.";
  if (usd !== undefined && bill.knownUsd >= usd) return `It has reached its budget of ${formatUsd(usd)}. ${cure}`;
  if (tokens !== undefined && bill.input + bill.output >= tokens)
    return `It has reached its budget of ${formatCount(tokens)} tokens. ${cure}`;
  if ((usd ?? tokens) === undefined || bill.unmetered === 0) return null;
  return "A provider did not say how many tokens it used, so the budget cannot be kept. Remove the budget to resume.";
}
