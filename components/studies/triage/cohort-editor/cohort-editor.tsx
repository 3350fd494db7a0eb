"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { TextField } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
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

const MOST_UNDOS = 200;

export function CohortEditor({ start, basis, save }: Props): ReactNode {
  const router = useRouter();
  const [{ draft, earlier }, setState] = useState(() => ({ draft: toDraft(start), earlier: [] as Draft[] }));
  const { run, isBusy, faults, faultAt } = useAction();
  useUnsavedWarning(earlier.length > 0 && !isBusy);
  const editor = {
    draft,
    change: (changes: Partial<Draft>) =>
      setState({ draft: { ...draft, ...changes }, earlier: [draft, ...earlier].slice(0, MOST_UNDOS) }),
    faulty: new Set(faults.map(({ field }) => field)),
  };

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
      <FaultList title="Nothing was saved" faults={faults} nameOf={nameOfField} />
      <div className="flex gap-2">
        <button type="button" className="button button-primary" disabled={isBusy} onClick={submit}>
          {isBusy ? "Saving…" : "Save cohort"}
        </button>
        <button
          type="button"
          className="button"
          disabled={earlier.length === 0}
          onClick={() => setState({ draft: earlier[0] ?? draft, earlier: earlier.slice(1) })}
        >
          Undo
        </button>
      </div>
    </div>
  );
}
