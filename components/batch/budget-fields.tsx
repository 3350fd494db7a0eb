import type { ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { readTypedCount, readTypedNumber, readTypedNumbers } from "@/components/ui/typed-numbers";
import type { Budget } from "@/lib/models/prices";

export type BudgetValues = Record<keyof Budget, string>;

export const BUDGET_LABELS: BudgetValues = { usd: "Budget in US dollars", tokens: "Budget in tokens" };

export function toBudgetValues({ usd, tokens }: Budget = {}): BudgetValues {
  return { usd: String(usd ?? ""), tokens: String(tokens ?? "") };
}

export function sentBudget({ usd, tokens }: BudgetValues): Record<string, number | string> {
  return { ...readTypedNumbers({ usd }, readTypedNumber), ...readTypedNumbers({ tokens }, readTypedCount) };
}

interface Props {
  values: BudgetValues;
  onChange(values: BudgetValues): void;
  faultAt(field: string): string | undefined;
}

export function BudgetFields({ values, onChange, faultAt }: Props): ReactNode {
  return (
    <div className="grid max-w-xl grid-cols-1 gap-4 sm:grid-cols-2">
      <TextField
        label={BUDGET_LABELS.usd}
        placeholder="None"
        inputMode="decimal"
        value={values.usd}
        fault={faultAt("budget.usd")}
        onChange={(usd) => onChange({ ...values, usd })}
      />
      <TextField
        label={BUDGET_LABELS.tokens}
        placeholder="None"
        inputMode="numeric"
        value={values.tokens}
        fault={faultAt("budget.tokens")}
        onChange={(tokens) => onChange({ ...values, tokens })}
      />
    </div>
  );
}
