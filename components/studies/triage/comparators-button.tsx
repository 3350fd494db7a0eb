"use client";

import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FormDialog } from "@/components/ui/form-dialog";
import { useAction } from "@/components/ui/use-action";
import type { Comparator } from "@/lib/studies/triage/scoring/comparators";
import { ComparatorFields, COMPARATORS_LEAD } from "./comparator-fields";

interface Props {
  comparators: Comparator[];
  save(comparators: Comparator[]): Promise<ActionResult<void>>;
}

export function ComparatorsButton({ comparators, save }: Props): ReactNode {
  const [typed, setTyped] = useState<Comparator[] | null>(null);
  const action = useAction();
  return (
    <FormDialog
      label={comparators.length > 0 ? "Change comparators" : "Add comparators"}
      title="Comparators"
      lead={COMPARATORS_LEAD}
      action={action}
      save={() => save(typed ?? comparators)}
      onReset={() => setTyped(null)}
    >
      <ComparatorFields
        comparators={typed ?? comparators}
        fault={action.faults.map(({ message }) => message).join(" ")}
        onChange={setTyped}
      />
    </FormDialog>
  );
}
