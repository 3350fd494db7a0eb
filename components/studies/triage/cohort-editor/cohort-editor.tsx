"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { TextField } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
import type { InputFault } from "@/lib/base/input-error";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Basis } from "@/lib/studies/triage/queries/cohort-list";
import { nameOfField, repeatedTraits, toCohort, toDraft, type Draft } from "./draft";
import { PatientFields } from "./patient-fields";
import { ResourceFields } from "./resource-fields";

interface Props {
  start?: Cohort;
  basis?: Basis;
  save(cohort: unknown, basis?: Basis): Promise<ActionResult<string>>;
}

/** A draft to go back to, with its faults, which point at its rows by their position. */
interface Undo {
  draft: Draft;
  faults: InputFault[];
}

const MOST_UNDOS = 200;

export function CohortEditor({ start, basis, save }: Props): ReactNode {
  const router = useRouter();
  const [{ draft, earlier }, setState] = useState(() => ({ draft: toDraft(start), earlier: [] as Undo[] }));
  const { run, isBusy, faults, refusals, faultAt, setFaults, onRowRemoved } = useAction();
  useUnsavedWarning(earlier.length > 0 && !isBusy);
  const editor = {
    draft,
    change: (changes: Partial<Draft>) =>
      setState({ draft: { ...draft, ...changes }, earlier: [{ draft, faults }, ...earlier].slice(0, MOST_UNDOS) }),
    faulty: new Set(faults.map(({ field }) => field)),
    onRowRemoved,
  };

  function undo(): void {
    const [last, ...rest] = earlier;
    if (!last) return;
    setState({ draft: last.draft, earlier: rest });
    setFaults(last.faults);
  }

  function submit(): void {
    const repeated = repeatedTraits(draft);
    run(
      () => (repeated.length > 0 ? Promise.resolve({ faults: repeated }) : save(toCohort(draft), basis)),
      (id) => router.push(`/cohorts/${id}`),
    );
  }

  return (
    <div inert={!useHydrated()} className="space-y-5">
      <div className="max-w-xl">
        <TextField
          label="Name"
          value={draft.name}
          fault={faultAt("name")}
          onChange={(name) => editor.change({ name })}
        />
      </div>
      <ResourceFields {...editor} />
      <PatientFields {...editor} />
      <FaultList title="Nothing was saved" faults={faults} refusals={refusals} nameOf={nameOfField} />
      <div className="flex gap-2">
        <button type="button" className="button button-primary" disabled={isBusy} onClick={submit}>
          {isBusy ? "Saving…" : "Save cohort"}
        </button>
        <button type="button" className="button" disabled={earlier.length === 0} onClick={undo}>
          Undo
        </button>
      </div>
    </div>
  );
}
