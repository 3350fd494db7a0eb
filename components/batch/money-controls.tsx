"use client";

import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { numbersOf } from "@/components/ui/typed-numbers";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Batch } from "@/lib/store/batches";
import { BudgetFields, budgetValuesOf } from "./budget-fields";

interface BudgetProps extends Pick<Batch, "id" | "status" | "budget"> {
  save(id: string, budget: unknown): Promise<ActionResult<void>>;
}

export function BudgetForm({ id, status, budget, save }: BudgetProps): ReactNode {
  const [values, setValues] = useState(budgetValuesOf(budget));
  const { run, isBusy, faults, faultAt } = useAction();
  return (
    <div inert={!useHydrated()} className="space-y-3 pt-2">
      <BudgetFields values={values} onChange={setValues} faultAt={faultAt} />
      <FaultList
        title="It was not resumed"
        faults={faults
          .filter(({ field }) => !field.startsWith("budget."))
          .map(({ message }) => ({ field: "", message }))}
      />
      <button type="button" className="button" disabled={isBusy} onClick={() => run(() => save(id, numbersOf(values)))}>
        {status === "paused" ? "Resume with this budget" : "Set the budget"}
      </button>
    </div>
  );
}
