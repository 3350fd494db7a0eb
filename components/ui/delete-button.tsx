"use client";

import { useRouter } from "next/navigation";
import { AlertDialog } from "radix-ui";
import type { ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";

interface Props {
  name: string;
  remove(): Promise<ActionResult<void>>;
  /** Where to go afterwards. A row of a table has nowhere to go, and gets a small button. */
  then?: string;
  /** What goes and what stays. */
  children: ReactNode;
}

export function DeleteButton({ name, remove, then, children }: Props): ReactNode {
  const router = useRouter();
  const { run, isBusy, faults } = useAction();
  return (
    <AlertDialog.Root>
      <AlertDialog.Trigger
        className={then ? "button" : "button button-small"}
        aria-label={`Delete ${name}`}
        disabled={!useHydrated()}
      >
        Delete
      </AlertDialog.Trigger>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="fixed inset-0 z-40 bg-black/50" />
        <AlertDialog.Content className="card fixed inset-x-4 top-1/4 z-50 mx-auto max-w-md space-y-3 p-6 shadow-xl">
          <AlertDialog.Title className="font-serif text-xl font-semibold">Delete “{name}”?</AlertDialog.Title>
          <AlertDialog.Description>This cannot be undone. {children}</AlertDialog.Description>
          <FaultList title="Nothing was deleted" faults={faults} />
          <div className="flex justify-end gap-2 pt-2">
            <AlertDialog.Cancel className="button">Keep it</AlertDialog.Cancel>
            <button
              type="button"
              className="button button-primary"
              disabled={isBusy}
              onClick={() => run(remove, () => then && router.push(then))}
            >
              Yes, delete it
            </button>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
