import { z } from "zod";
import { distinct, recordOf } from "@/lib/base/collections";
import { formatCount, pluralise } from "@/lib/base/wording";

const rateSchema = z.number().min(0).max(100_000);

/** US dollars for a million tokens. Cached tokens cost as other input does unless they have a price of their own. */
export const priceSchema = z.strictObject({
  input: rateSchema,
  output: rateSchema,
  cacheRead: rateSchema.optional(),
  cacheWrite: rateSchema.optional(),
});

export type Price = z.output<typeof priceSchema>;
/** Keyed by model name. A name always holds a colon, so it cannot clash with a property of `Object.prototype`. */
export type Prices = Record<string, Price>;

export const NO_PRICE = "No price is known for";

export const budgetSchema = z.strictObject({
  usd: z.number().gt(0).max(10_000_000).optional(),
  /** Input and output together. */
  tokens: z.int().min(1).optional(),
});

export type Budget = z.output<typeof budgetSchema>;

const TOTALS = [
  "calls",
  "unmetered",
  "estimated",
  "retries",
  "input",
  "output",
  "cacheRead",
  "cacheWrite",
  "estimatedInput",
  "estimatedOutput",
] as const;

/** The calls to one model, added up. `input` includes the cached tokens. */
export interface Spending {
  model: string;
  calls: number;
  /** Replies for which the provider gave no count of tokens. */
  unmetered: number;
  /** Tries that may be charged but have no token count, as after a timeout. */
  estimated: number;
  /** Tries that ended in an error. */
  retries: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Estimated tokens of the `estimated` tries. They count against a budget, and in no other total. */
  estimatedInput: number;
  estimatedOutput: number;
}

export interface Bill extends Omit<Spending, "model"> {
  /** Null when any price or count of tokens is unknown. */
  usd: number | null;
  /** The part of the cost that is known. */
  knownUsd: number;
  estimatedUsd: number;
  unpriced: string[];
  /** The models that have no cache price, so their cached tokens are billed as ordinary input. */
  cacheUnpriced: string[];
}

export function computeCost(
  { input, output, cacheRead, cacheWrite }: Pick<Spending, "input" | "output" | "cacheRead" | "cacheWrite">,
  price: Price,
): number {
  const fresh = Math.max(0, input - cacheRead - cacheWrite);
  const cached = cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
  return (fresh * price.input + cached + output * price.output) / 1_000_000;
}

/** A total that a line leaves out is 0. */
export function computeBill(lines: (Partial<Spending> & { model: string })[], prices: Prices): Bill {
  const spent = lines.map((line) => ({ model: line.model, ...recordOf(TOTALS, (key) => line[key] ?? 0) }));
  const totals = recordOf(TOTALS, (key) => spent.reduce((sum, spending) => sum + spending[key], 0));
  const modelsWhere = (holds: (spending: Spending, price?: Price) => unknown): string[] =>
    distinct(spent.filter((spending) => holds(spending, prices[spending.model])).map(({ model }) => model));
  // Rounds to a billionth of a dollar, which keeps floating-point noise out of exported files.
  const priced = (tokensOf: (spending: Spending) => Parameters<typeof computeCost>[0]): number =>
    Number(
      spent
        .reduce(
          (sum, spending) => sum + computeCost(tokensOf(spending), prices[spending.model] ?? { input: 0, output: 0 }),
          0,
        )
        .toFixed(9),
    );
  const unpriced = modelsWhere(({ calls, input, estimated }, price) => !price && calls + input + estimated > 0);
  const knownUsd = priced((spending) => spending);
  return {
    ...totals,
    usd: unpriced.length > 0 || !isCounted(totals) ? null : knownUsd,
    knownUsd,
    estimatedUsd: priced(({ estimatedInput: input, estimatedOutput: output }) => ({
      input,
      output,
      cacheRead: 0,
      cacheWrite: 0,
    })),
    unpriced,
    cacheUnpriced: modelsWhere(
      ({ cacheRead, cacheWrite }, price) =>
        price?.input &&
        ((cacheRead && price.cacheRead === undefined) || (cacheWrite && price.cacheWrite === undefined)),
    ),
  };
}

/** False when more tokens may have been used than the bill shows. */
export function isCounted({ unmetered, estimated }: Pick<Bill, "unmetered" | "estimated">): boolean {
  return unmetered + estimated === 0;
}

/** A fraction of a cent never reads as $0.00. */
export function formatUsd(usd: number): string {
  const digits =
    usd > 0 && usd < 0.1
      ? { minimumSignificantDigits: 1, maximumSignificantDigits: 2 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `$${usd.toLocaleString("en-GB", digits)}`.replace(/^\$0\.(\d)$/, "$$0.$10");
}

export function describeCost({ usd, knownUsd, estimatedUsd }: Pick<Bill, "usd" | "knownUsd" | "estimatedUsd">): string {
  if (usd !== null) return formatUsd(usd);
  return knownUsd + estimatedUsd > 0 ? `at least ${formatUsd(knownUsd)}` : "cost unknown";
}

export function describeTokens(bill: Bill): string {
  const tokens = bill.input + bill.output;
  if (isCounted(bill)) return pluralise(tokens, "token");
  return tokens === 0 ? "tokens unknown" : `at least ${pluralise(tokens, "token")}`;
}

/** "12 model calls, 48,000 tokens, $0.21" */
export function describeBill(bill: Bill): string {
  const failed = bill.retries > 0 ? ` and ${pluralise(bill.retries, "failed try", "failed tries")}` : "";
  const cache = bill.cacheUnpriced.length > 0 ? " with cached tokens at the input price" : "";
  return `${pluralise(bill.calls, "model call")}${failed}, ${describeTokens(bill)}, ${describeCost(bill)}${cache}`;
}

export function describeBudget({ usd, tokens }: Budget): string {
  return [usd === undefined ? [] : formatUsd(usd), tokens === undefined ? [] : pluralise(tokens, "token")]
    .flat()
    .join(" or ");
}

/** Why no further call may be made under this budget, or null. */
export function whyOverBudget(bill: Bill, { usd, tokens }: Budget): string | null {
  const counting =
    bill.estimated > 0 ? `, counting an estimate for ${pluralise(bill.estimated, "try", "tries")} of unknown cost` : "";
  const reached = (limit: string): string =>
    `It has reached its budget of ${limit}${counting}. Raise or remove the budget to resume.`;
  if (usd !== undefined && bill.knownUsd + bill.estimatedUsd >= usd) return reached(formatUsd(usd));
  if (tokens !== undefined && bill.input + bill.output + bill.estimatedInput + bill.estimatedOutput >= tokens)
    return reached(`${formatCount(tokens)} tokens`);
  if ((usd ?? tokens) === undefined || bill.unmetered === 0) return null;
  return "A provider did not say how many tokens it used, so the budget cannot be kept. Remove the budget to resume.";
}
