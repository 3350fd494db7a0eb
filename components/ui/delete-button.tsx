"use client";

import { useRouter } from "next/navigation";
import { AlertDialog } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { Confirmation } from "@/lib/batches/deletion";
import type { ActionResult } from "./action-result";
import { BidiText } from "./bidi";
import { FaultList } from "./fault-list";
import { useAction } from "./use-action";
import { useHydrated } from "./use-hydrated";

interface Props {
  name: string;
  remove(): Promise<ActionResult<unknown>>;
  /** The URL to go to afterwards. Omitted in a table row, which gets a small button. */
  then?: string;
  label?: string;
  onOpen?(): void;
  /** False until it is known what would be deleted. */
  isReady?: boolean;
  /** Explains what is deleted and what is kept. */
  children: ReactNode;
}

export function DeleteButton({ name, remove, then, label, onOpen, isReady = true, children }: Props): ReactNode {
  const router = useRouter();
  const { run, isBusy, faults, dismiss } = useAction();
  function reset(): void {
    dismiss(() => true);
    onOpen?.();
  }
  return (
    <AlertDialog.Root onOpenChange={(isOpen) => isOpen && reset()}>
      <AlertDialog.Trigger
        className={then ? "button" : "button button-small"}
        aria-label={label ?? `Delete ${name}`}
        disabled={!useHydrated()}
      >
        {label ?? "Delete"}
      </AlertDialog.Trigger>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="fixed inset-0 z-40 bg-black/50" />
        <AlertDialog.Content className="card fixed inset-x-4 top-[15%] z-50 mx-auto max-h-[80%] max-w-md overflow-y-auto wrap-anywhere space-y-3 p-6 shadow-xl">
          <AlertDialog.Title className="font-serif text-xl font-semibold">
            <BidiText>{label ?? `Delete “${name}”`}</BidiText>?
          </AlertDialog.Title>
          <AlertDialog.Description>
            This cannot be undone. <BidiText>{children}</BidiText>
          </AlertDialog.Description>
          <FaultList title="Nothing was deleted" faults={faults} />
          <div className="flex justify-end gap-2 pt-2">
            <AlertDialog.Cancel className="button">Keep it</AlertDialog.Cancel>
            <button
              type="button"
              className="button button-primary"
              disabled={isBusy || !isReady}
              onClick={() => run(remove, () => then && router.push(then))}
            >
              {isBusy ? "Deleting…" : "Yes, delete it"}
            </button>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}

interface PlannedProps extends Pick<Props, "name" | "then" | "label"> {
  /** Without a fingerprint, only reports what would be deleted. */
  remove(fingerprint?: string): Promise<ActionResult<Confirmation>>;
}

/** For a deletion that also deletes other things. The server lists them when the dialog opens. */
export function PlannedDeleteButton({ remove, ...props }: PlannedProps): ReactNode {
  const [plan, setPlan] = useState<Confirmation>();
  const { run, isBusy, faultAt } = useAction();
  const fault = faultAt("");
  return (
    <DeleteButton
      {...props}
      onOpen={() => run(remove, setPlan)}
      isReady={!isBusy && !fault}
      remove={() => remove(plan?.fingerprint)}
    >
      {isBusy ? "Looking at what would go…" : (fault ?? plan?.text)}
    </DeleteButton>
  );
}
