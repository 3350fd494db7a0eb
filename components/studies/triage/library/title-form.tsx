"use client";

import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";

export function TitleForm({
  title,
  retitle,
}: {
  title: string;
  retitle(change: unknown): Promise<ActionResult<void>>;
}): ReactNode {
  const [typed, setTyped] = useState(title);
  const { run, isBusy, faultAt } = useAction();
  return (
    <Disclosure summary="Change the title" inert={!useHydrated()}>
      <form
        className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          run(() => retitle({ title: typed }));
        }}
      >
        <TextField
          label="Title"
          hint="Agents see it, and transcripts cite it."
          value={typed}
          fault={faultAt("title") ?? faultAt("")}
          onChange={setTyped}
        />
        <button type="submit" className="button mt-6" disabled={isBusy}>
          Save
        </button>
      </form>
    </Disclosure>
  );
}
