import { z } from "zod";
import { BATCH_STATUSES } from "@/lib/batches/batch-list";
import type { BatchReport } from "@/lib/batches/local-control";
import { budgetSchema } from "@/lib/models/prices";

const count = z.int().min(0);

export const batchSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    // The defaults let the command line read a dashboard of an earlier version.
    description: z.string().default(""),
    tags: z.array(z.string()).default([]),
    archived: z.boolean().default(false),
    imported: z.boolean().default(false),
    parentId: z.string().nullable().default(null).describe('The batch whose "Run again" made this one'),
    kind: z.string(),
    status: z.enum(BATCH_STATUSES),
    author: z.string().nullable(),
    createdAt: z.iso.datetime(),
    runs: z.object({ total: count, done: count, failed: count, retried: count }),
    bill: z.object({
      calls: count,
      unmetered: count.describe("Calls for which the provider gave no count of tokens"),
      estimated: count.describe("Tries that may be charged but were never counted, as after a time-out"),
      retries: count.describe("Tries that failed"),
      input: count.describe("Tokens, the cached ones included"),
      output: count,
      cacheRead: count,
      cacheWrite: count,
      estimatedInput: count.describe("What the budget counts for the estimated tries"),
      estimatedOutput: count,
      estimatedUsd: z.number(),
      usd: z.number().nullable().describe("Null when a price or a count of tokens is unknown"),
      knownUsd: z.number(),
      unpriced: z.array(z.string()),
      cacheUnpriced: z.array(z.string()).describe("Models whose cached tokens are billed as other input"),
    }),
    budget: budgetSchema,
    isSettling: z.boolean().describe("It has stopped, and calls that were in flight are still to be billed"),
    secondsLeft: z.number().nullable(),
    lastFault: z.object({ message: z.string(), at: z.iso.datetime() }).nullable(),
    longestWait: z.object({ seconds: z.number(), calls: z.array(z.string()) }).nullable(),
    pauseReason: z.string().nullable(),
    warnings: z.array(z.string()),
    failures: z.array(z.object({ error: z.string(), count })).describe("Given once the batch has stopped"),
  })
  .meta({ id: "Batch" });

export const launchedSchema = batchSchema.extend({
  sharing: z.string().nullable().default(null).describe("Which facts about patients go to which host"),
});

export type BatchResource = z.output<typeof batchSchema>;

export function toResource({ progress, ...facts }: BatchReport): BatchResource {
  const { total, done, failed, retried, calls: _calls, ...state } = progress;
  return { ...facts, runs: { total, done, failed, retried }, ...state };
}

export function reportIn({
  runs,
  bill,
  isSettling,
  secondsLeft,
  lastFault,
  longestWait,
  ...facts
}: BatchResource): BatchReport {
  return { ...facts, progress: { ...runs, calls: bill.calls, bill, isSettling, secondsLeft, lastFault, longestWait } };
}

export const deletionSchema = z
  .object({
    batchIds: z.array(z.string()),
    cohortIds: z.array(z.string()),
    text: z.string().describe("What goes, in words"),
  })
  .meta({ id: "Deletion" });
