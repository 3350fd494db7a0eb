import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import { toSpending } from "@/lib/engine/charge";
import type { Cell, DataTable, View } from "@/lib/figures/view";
import {
  computeBill,
  describeBudget,
  describeCost,
  describeTokens,
  formatUsd,
  isCounted,
  NO_PRICE,
  type Bill,
  type Price,
} from "@/lib/models/prices";
import type { Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { readCharges } from "@/lib/store/journal-entries";
import { loadSpending } from "@/lib/store/spending";
import { findNames } from "@/lib/studies/registry";

export const COST_QUESTION = "What did it cost?";

function describePrice(price: Price | undefined): string {
  if (!price) return "not known";
  const rates = { in: price.input, out: price.output, "cache read": price.cacheRead, "cache write": price.cacheWrite };
  return Object.entries(rates)
    .flatMap(([name, rate]) => (rate === undefined ? [] : `$${rate} ${name}`))
    .join(", ");
}

function formatFigures(bill: Bill): Cell[] {
  const counted = (count: number): Cell => ({ text: formatCount(count), exact: count });
  const tokens = (count: number): Cell =>
    isCounted(bill) ? counted(count) : count === 0 ? "unknown" : `at least ${formatCount(count)}`;
  const cost = { text: describeCost(bill).replace("cost ", ""), exact: bill.usd ?? undefined };
  return [counted(bill.calls), counted(bill.retries), ...[bill.input, bill.cacheRead, bill.output].map(tokens), cost];
}

export async function loadCostView(db: Db, batch: Batch): Promise<View> {
  const { id, name, prices, budget, doneRuns, runCount, productVersion } = batch;
  const spent = await loadSpending(db, [id]);
  const bill = computeBill(spent, prices);
  if (spent.length === 0) return { finding: "It has called no model, so it has no bill.", remarks: [], blocks: [] };
  const table: DataTable = {
    kind: "table",
    id: "cost",
    title: "Calls, tokens and cost, by model",
    columns: [
      "Model",
      "Price for a million tokens",
      ...["Calls", "Failed tries", "Tokens in", "Of those, cached", "Tokens out", "Cost"].map((figure) => ({
        figure,
      })),
    ],
    groups: [
      {
        rows: [
          ...spent.map((one) => [
            one.model,
            describePrice(prices[one.model]),
            ...formatFigures(computeBill([one], prices)),
          ]),
          ...(spent.length > 1 ? [["All", "", ...formatFigures(bill)]] : []),
        ],
      },
    ],
    notes: [
      "Tokens are as the providers counted them, and prices are this batch's own copy of those that you gave. Failed tries are included.",
    ],
    source: `Batch “${name}” (${id}). Equipoise ${productVersion}.`,
  };
  const remarks = [
    bill.usd !== null &&
      doneRuns === runCount &&
      `That is ${formatUsd(bill.usd / runCount)} for each ${findNames(batch.kind).run}, on average.`,
    bill.unpriced.length > 0 && `${NO_PRICE} ${bill.unpriced.join(" or ")}.`,
    bill.unmetered > 0 && `For ${pluralise(bill.unmetered, "call")}, the provider gave no count of tokens.`,
    bill.estimated > 0 &&
      `${pluralise(bill.estimated, "try", "tries")} ended with no count of tokens, as after a time-out, and may be charged. A budget counts an estimate for that: ${pluralise(bill.estimatedInput + bill.estimatedOutput, "token")}${bill.estimatedUsd > 0 ? `, or ${formatUsd(bill.estimatedUsd)}` : ""}.`,
    bill.cacheUnpriced.length > 0 &&
      `${formatList(bill.cacheUnpriced)} has no price for its cached tokens, so they are billed here at the input price. The provider’s bill will differ.`,
    describeBudget(budget) !== "" && `Its budget is ${describeBudget(budget)}.`,
  ];
  return {
    finding: `It has made ${pluralise(bill.calls, "model call")}: ${describeTokens(bill)}, ${describeCost(bill)}.`,
    remarks: remarks.filter((remark) => remark !== false),
    blocks: [table],
  };
}

export async function loadRunBill(db: Db, runId: string, { prices }: Batch): Promise<Bill> {
  return computeBill((await readCharges(db, [runId])).flatMap(toSpending), prices);
}
