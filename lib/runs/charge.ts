import { storable } from "@/lib/base/storable";
import type { CompletedCall } from "@/lib/models/model-gateway";
import type { Spending } from "@/lib/models/prices";
import type { Usage } from "@/lib/models/provider";
import type { NewJournalEntry } from "@/lib/store/journal-entries";

/** The part of a journal entry that the bill is made from. */
export type Charge = Pick<
  NewJournalEntry,
  | "model"
  | "inputTokens"
  | "outputTokens"
  | "cacheReadTokens"
  | "cacheWriteTokens"
  | "retries"
  | "answered"
  | "durationMs"
>;

export const NO_CHARGE: Charge = {
  model: null,
  inputTokens: null,
  outputTokens: null,
  cacheReadTokens: null,
  cacheWriteTokens: null,
  retries: [],
  answered: true,
  durationMs: 0,
};

function tokenCount(count: number | null): number | null {
  return count !== null && Number.isInteger(count) && count >= 0 && count < 2 ** 31 ? count : null;
}

export function chargeOf(model: string, { retries, durationMs }: CompletedCall<unknown>, usage: Usage): Charge {
  return {
    model,
    // Every request has some input, so 0 is what a server writes that does not count.
    inputTokens: tokenCount(usage.input) || null,
    outputTokens: tokenCount(usage.output),
    cacheReadTokens: tokenCount(usage.cacheRead),
    cacheWriteTokens: tokenCount(usage.cacheWrite),
    retries: storable(retries),
    answered: true,
    durationMs,
  };
}

export function unansweredCharge(model: string, faults: string[]): Charge {
  const retries = faults.map((fault) => ({ fault: storable(fault), waitedMs: 0 }));
  return { ...NO_CHARGE, model, inputTokens: 0, outputTokens: 0, retries, answered: false };
}

/** One call, as a line of a bill. */
export function spendingOf({
  model,
  inputTokens,
  outputTokens,
  cacheReadTokens,
  cacheWriteTokens,
  retries,
  answered,
}: Charge): Spending[] {
  if (model === null) return [];
  const unmetered = inputTokens === null || outputTokens === null ? 1 : 0;
  return [
    {
      model,
      calls: answered ? 1 : 0,
      unmetered,
      retries: retries.length,
      input: inputTokens ?? 0,
      output: outputTokens ?? 0,
      cacheRead: cacheReadTokens ?? 0,
      cacheWrite: cacheWriteTokens ?? 0,
    },
  ];
}
