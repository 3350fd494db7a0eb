"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText, SelectField, TextField } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { collectionHref } from "@/lib/retrieval/links";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";

const STARTS = [
  { value: "", label: "Nothing" },
  ...FRAMEWORKS.map((framework) => ({ value: framework, label: `The ${framework} primer` })),
];

export function NewCollectionForm({
  create,
}: {
  create(collection: unknown): Promise<ActionResult<string>>;
}): ReactNode {
  const router = useRouter();
  const [name, setName] = useState("");
  const [primer, setPrimer] = useState("");
  const { run, isBusy, faultAt } = useAction();
  return (
    <form
      inert={!useHydrated()}
      className="card grid grid-cols-1 items-start gap-4 p-5 sm:grid-cols-[minmax(0,1fr)_14rem_auto]"
      onSubmit={(event) => {
        event.preventDefault();
        run(
          () => create({ name, primer: primer || undefined }),
          (stored) => router.push(collectionHref(stored)),
        );
      }}
    >
      <TextField label="Name of a new collection" value={name} fault={faultAt("name")} onChange={setName} />
      <SelectField label="Start with" choices={STARTS} value={primer} onChange={setPrimer} />
      <button type="submit" className="button button-primary sm:mt-6" disabled={isBusy}>
        Create
      </button>
      <FaultText>{faultAt("")}</FaultText>
    </form>
  );
}
