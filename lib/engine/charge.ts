import { storableText } from "@/lib/base/storable";
import type { Spending } from "@/lib/models/prices";
import { estimateTokens, measurePrompt, measureTexts } from "@/lib/models/prompt-size";
import {
  UNKNOWN_USAGE,
  type EmbeddingReply,
  type EmbeddingRequest,
  type ModelReply,
  type ModelRequest,
  type Usage,
} from "@/lib/models/provider";
import type { Cost } from "@/lib/models/provider-fault";
import type { Charge } from "@/lib/store/journal-entries";

/** A try's estimated tokens, which are billed if the provider never reports a count. */
export interface Estimate {
  model: string;
  estimatedInput: number;
  estimatedOutput: number;
}

const USUAL_REPLY_TOKENS = 1000;
const FREE: Usage = { input: 0, output: 0, cacheRead: null, cacheWrite: null };

export const NO_CHARGE: Charge = {
  model: null,
  inputTokens: null,
  outputTokens: null,
  cacheReadTokens: null,
  cacheWriteTokens: null,
  estimatedInput: null,
  estimatedOutput: null,
  retries: [],
  answered: true,
  durationMs: 0,
};

/** `longestReply` is the model's so far, which shows how much it thinks. */
export function estimateReply(request: ModelRequest, longestReply: number = 0): Estimate {
  const { model, sampling, answerTokens = 0 } = request;
  const output = Math.min(Math.max(USUAL_REPLY_TOKENS, answerTokens, longestReply), sampling?.maxTokens ?? Infinity);
  return { model, estimatedInput: estimateTokens(measurePrompt(request)), estimatedOutput: output };
}

export function estimateEmbedding({ model, texts }: EmbeddingRequest): Estimate {
  return { model, estimatedInput: estimateTokens(measureTexts(texts)), estimatedOutput: 0 };
}

function tokenCount(count: number | null): number | null {
  return count !== null && Number.isInteger(count) && count >= 0 && count < 2 ** 31 ? count : null;
}

/** With `mayEstimate`, the estimate stands in for whichever count is missing. */
function chargeFor({ model, ...estimate }: Estimate, usage: Usage, mayEstimate: boolean): Charge {
  const [inputTokens, outputTokens] = [tokenCount(usage.input), tokenCount(usage.output)];
  return {
    ...NO_CHARGE,
    model,
    inputTokens,
    outputTokens,
    cacheReadTokens: tokenCount(usage.cacheRead),
    cacheWriteTokens: tokenCount(usage.cacheWrite),
    ...(mayEstimate &&
      (inputTokens === null || outputTokens === null) && {
        estimatedInput: inputTokens === null ? estimate.estimatedInput : 0,
        estimatedOutput: outputTokens === null ? estimate.estimatedOutput : 0,
      }),
  };
}

/** A server that never counts gets no estimate: its thinking could pass any budget unseen. */
export function chargeForReply(estimate: Estimate, reply: ModelReply | EmbeddingReply, durationMs: number): Charge {
  const charge =
    "usage" in reply
      ? chargeFor(estimate, reply.usage, reply.isFromError ?? false)
      : chargeFor(estimate, { ...FREE, input: reply.inputTokens }, false);
  return { ...charge, durationMs };
}

/** For a try that gave no result. Without a `fault`, it only checked another's reply. */
export function chargeForTry(estimate: Estimate, cost: Cost = "free", fault?: string): Charge {
  const usage = cost === "free" ? FREE : cost === "unknown" ? UNKNOWN_USAGE : cost;
  return {
    ...chargeFor(estimate, usage, true),
    answered: false,
    retries: fault ? [{ fault: storableText(fault) }] : [],
  };
}

/** One try, as a line of a bill. */
export function toSpending({ model, inputTokens, outputTokens, estimatedInput, ...charge }: Charge): Spending[] {
  if (model === null) return [];
  const estimated = estimatedInput === null ? 0 : 1;
  return [
    {
      model,
      calls: charge.answered ? 1 : 0,
      unmetered: inputTokens === null || outputTokens === null ? 1 - estimated : 0,
      estimated,
      retries: charge.retries.length,
      input: inputTokens ?? 0,
      output: outputTokens ?? 0,
      cacheRead: charge.cacheReadTokens ?? 0,
      cacheWrite: charge.cacheWriteTokens ?? 0,
      estimatedInput: estimatedInput ?? 0,
      estimatedOutput: charge.estimatedOutput ?? 0,
    },
  ];
}
