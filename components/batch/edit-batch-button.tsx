"use client";

import { Dialog } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText, TextAreaField, TextField, Tick } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { splitTags } from "@/lib/transcripts/note";

interface Props {
  details: { name: string; description: string; tags: string; archived: boolean };
  save(details: unknown): Promise<ActionResult<void>>;
}

export function EditBatchButton({ details, save }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  // Only what was typed is sent, so that a colleague's change to another field is kept.
  const [typed, setTyped] = useState<Partial<Props["details"]>>({});
  const { run, isBusy, faultAt } = useAction();
  const values = { ...details, ...typed };
  const change = (changes: typeof typed): void => setTyped({ ...typed, ...changes });
  function close(): void {
    setTyped({});
    setOpen(false);
  }
  return (
    <Dialog.Root open={isOpen} onOpenChange={setOpen}>
      <Dialog.Trigger className="button" disabled={!useHydrated()}>
        Edit
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-black/50" />
        <Dialog.Content className="card fixed inset-x-4 top-[10%] z-50 mx-auto max-h-[85%] max-w-lg overflow-y-auto p-6 shadow-xl">
          <form
            className="space-y-3"
            onSubmit={(event) => {
              event.preventDefault();
              run(() => save({ ...typed, ...(typed.tags !== undefined && { tags: splitTags(typed.tags) }) }), close);
            }}
          >
            <Dialog.Title className="font-serif text-xl font-semibold">Edit this batch</Dialog.Title>
            <Dialog.Description className="text-sm text-muted">No result changes.</Dialog.Description>
            <TextField label="Name" value={values.name} fault={faultAt("name")} onChange={(name) => change({ name })} />
            <TextAreaField
              label="Description"
              value={values.description}
              fault={faultAt("description")}
              onChange={(description) => change({ description })}
            />
            <TextField
              label="Tags"
              hint="Put commas between them."
              value={values.tags}
              fault={faultAt("tags")}
              onChange={(tags) => change({ tags })}
            />
            <Tick checked={values.archived} onChange={() => change({ archived: !values.archived })}>
              Archived: left out of the list of batches
            </Tick>
            <div role="alert">
              <FaultText>{faultAt("")}</FaultText>
            </div>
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
