"use client";

import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText, TextAreaField, TextField, Tick } from "@/components/ui/fields";
import { FormDialog } from "@/components/ui/form-dialog";
import { useAction } from "@/components/ui/use-action";
import { splitTags } from "@/lib/transcripts/note";

interface Props {
  details: { name: string; description: string; tags: string; archived: boolean };
  save(details: unknown): Promise<ActionResult<void>>;
}

export function EditBatchButton({ details, save }: Props): ReactNode {
  // Only what was typed is sent, so that a colleague's change to another field is kept.
  const [typed, setTyped] = useState<Partial<Props["details"]>>({});
  const action = useAction();
  const { faultAt } = action;
  const values = { ...details, ...typed };
  const change = (changes: typeof typed): void => setTyped({ ...typed, ...changes });
  return (
    <FormDialog
      label="Edit"
      title="Edit this batch"
      lead="No result changes."
      action={action}
      save={() => save({ ...typed, ...(typed.tags !== undefined && { tags: splitTags(typed.tags) }) })}
      onReset={() => setTyped({})}
    >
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
    </FormDialog>
  );
}
