"use client";

import { Dialog } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Comparator } from "@/lib/studies/triage/scoring/comparators";
import { ComparatorFields, COMPARATORS_LEAD } from "./comparator-fields";

interface Props {
  comparators: Comparator[];
  save(comparators: Comparator[]): Promise<ActionResult<void>>;
}

export function ComparatorsButton({ comparators, save }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [typed, setTyped] = useState<Comparator[] | null>(null);
  const { run, isBusy, faults, dismiss } = useAction();
  function close(): void {
    setTyped(null);
    dismiss(() => true);
    setOpen(false);
  }
  return (
    <Dialog.Root open={isOpen} onOpenChange={setOpen}>
      <Dialog.Trigger className="button" disabled={!useHydrated()}>
        {comparators.length > 0 ? "Change comparators" : "Add comparators"}
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-black/50" />
        <Dialog.Content className="card fixed inset-x-4 top-[10%] z-50 mx-auto max-h-[85%] max-w-lg overflow-y-auto p-6 shadow-xl">
          <form
            className="space-y-3"
            onSubmit={(event) => {
              event.preventDefault();
              run(() => save(typed ?? comparators), close);
            }}
          >
            <Dialog.Title className="font-serif text-xl font-semibold">Comparators</Dialog.Title>
            <Dialog.Description className="text-sm text-muted">{COMPARATORS_LEAD}</Dialog.Description>
            <ComparatorFields
              comparators={typed ?? comparators}
              fault={faults.map(({ message }) => message).join(" ")}
              onChange={setTyped}
            />
            <div className="flex justify-end gap-2">
              <button type="button" className="button" onClick={close}>
                Cancel
              </button>
              <button type="submit" className="button button-primary" disabled={isBusy}>
                Save
              </button>
            </div>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
