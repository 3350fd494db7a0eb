"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { TextField } from "@/components/ui/fields";
import { readTypedCount } from "@/components/ui/typed-numbers";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { formatCount } from "@/lib/base/wording";

const USUAL_SIZE = 100;

export function StartReview({
  turns,
  start,
}: {
  turns: number;
  start(input: unknown): Promise<ActionResult<void>>;
}): ReactNode {
  const router = useRouter();
  const [size, setSize] = useState(String(Math.min(turns, USUAL_SIZE)));
  const { run, isBusy, faults } = useAction();
  return (
    <form
      className="max-w-sm space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => start({ size: readTypedCount(size) }), router.refresh);
      }}
    >
      <TextField
        label="Turns in the sample"
        hint={`Of ${formatCount(turns)}. It cannot be changed later, and each group needs 20 for a corrected rate.`}
        inputMode="numeric"
        value={size}
        fault={faults.map(({ message }) => message).join(" ") || undefined}
        onChange={setSize}
      />
      <button type="submit" className="button" disabled={!useHydrated() || isBusy}>
        Draw the sample
      </button>
    </form>
  );
}
