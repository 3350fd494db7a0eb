import { InputError } from "@/lib/base/input-error";
import { withBatchControl, type RemoteOptions } from "./control/with-control";
import type { ExitStatus } from "./exit-status";
import { finishBatch } from "./finish-batch";

export interface ResumeOptions extends RemoteOptions {
  json?: boolean;
  budgetUsd?: number;
  budgetTokens?: number;
  /** False for --no-budget. */
  budget: boolean;
}

export function resume(
  name: string,
  { budgetUsd: usd, budgetTokens: tokens, budget: hasBudget, ...options }: ResumeOptions,
): Promise<ExitStatus> {
  const isGiven = (usd ?? tokens) !== undefined;
  if (isGiven && !hasBudget) throw InputError.at("--no-budget", "Give this or a budget, not both.");
  const budget = isGiven || !hasBudget ? { usd, tokens } : null;
  return withBatchControl("resume", options, async (control, runtime) =>
    finishBatch(control, runtime, await control.resume(name, budget), options),
  );
}
