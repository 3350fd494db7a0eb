import { Dialog } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { ActionResult } from "./action-result";
import type { ActionState } from "./use-action";
import { useHydrated } from "./use-hydrated";

interface Props {
  /** The text of the button that opens it. */
  label: string;
  title: string;
  lead: string;
  action: ActionState;
  save(): Promise<ActionResult<void>>;
  /** Called after Save and Cancel. Escape keeps what was typed. */
  onReset(): void;
  children: ReactNode;
}

export function FormDialog({ label, title, lead, action, save, onReset, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  function close(): void {
    onReset();
    action.setFaults([]);
    setOpen(false);
  }
  return (
    <Dialog.Root open={isOpen} onOpenChange={setOpen}>
      <Dialog.Trigger className="button" disabled={!useHydrated()}>
        {label}
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-black/50" />
        <Dialog.Content className="card fixed inset-x-4 top-[10%] z-50 mx-auto max-h-[85%] max-w-lg overflow-y-auto p-6 shadow-xl">
          <form
            className="space-y-3"
            onSubmit={(event) => {
              event.preventDefault();
              action.run(save, close);
            }}
          >
            <Dialog.Title className="font-serif text-xl font-semibold">{title}</Dialog.Title>
            <Dialog.Description className="text-sm text-muted">{lead}</Dialog.Description>
            {children}
            <div className="flex justify-end gap-2">
              <button type="button" className="button" onClick={close}>
                Cancel
              </button>
              <button type="submit" className="button button-primary" disabled={action.isBusy}>
                Save
              </button>
            </div>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
