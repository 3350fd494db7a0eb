"use client";

import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Batch } from "@/lib/store/batches";
import { BudgetFields, sentBudget, toBudgetValues } from "./budget-fields";

interface BudgetProps {
  batch: Batch;
  save(id: string, budget: unknown): Promise<ActionResult<void>>;
}

function resumeLabel(waiver: string | null): string {
  if (waiver === null || waiver === "too long") return "Resume";
  return waiver === "unusable" ? "Resume anyway" : "Resume without that setting";
}

/** This form is the only way to resume a paused batch, so that a budget typed here is never ignored. */
export function BudgetForm({ batch, save }: BudgetProps): ReactNode {
  const { id, status, budget, expectedCalls, pendingWaiver } = batch;
  const [values, setValues] = useState(toBudgetValues(budget));
  const { run, isBusy, faults, refusals, faultAt } = useAction();
  const elsewhere = faults
    .filter(({ field }) => !field.startsWith("budget."))
    .map(({ message }) => ({ field: "", message }));
  const isPaused = status === "paused";
  return (
    <div inert={!useHydrated()} className="space-y-3 pt-2">
      {expectedCalls > 0 && <BudgetFields values={values} onChange={setValues} faultAt={faultAt} />}
      <FaultList
        title={isPaused ? "It was not resumed" : "The budget was not set"}
        faults={elsewhere}
        refusals={refusals}
      />
      <button
        type="button"
        className={isPaused ? "button button-primary" : "button"}
        disabled={isBusy}
        onClick={() => run(() => save(id, sentBudget(values)))}
      >
        {isPaused ? resumeLabel(pendingWaiver) : "Set the budget"}
      </button>
    </div>
  );
}
