"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { Link } from "@/components/ui/link";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
import { Verbatim } from "@/components/ui/verbatim";
import { profilePageHref } from "@/lib/retrieval/links";
import { instructionsFor } from "@/lib/studies/triage/profiles/instructions";
import { profileSchema, type Profile } from "@/lib/studies/triage/profiles/profile";
import type { Edited } from "@/lib/studies/triage/queries/edit-profiles";
import { ProfileFields, type CollectionChoice } from "./profile-fields";
import { nameOfField, toDefinition, toProfileValues, type ProfileFormState } from "./profile-values";
import { TrialPanel, type TrialSources } from "./trial-panel";

export interface ProfileFormSources {
  collections: CollectionChoice[];
  save(definition: unknown, edited: Edited | null): Promise<ActionResult<string>>;
  trial: TrialSources;
}

export function ProfileForm({
  start,
  edited,
  collections,
  save,
  trial,
}: ProfileFormSources & { start: Profile; edited: Edited | null }): ReactNode {
  const router = useRouter();
  const [initial] = useState(() => toProfileValues(start));
  const [values, setValues] = useState(initial);
  const [wasOvertaken, setWasOvertaken] = useState(false);
  const { run, isBusy, faults, refusals, faultAt, onRowRemoved } = useAction();
  if (!wasOvertaken && faultAt("version")) setWasOvertaken(true);
  useUnsavedWarning(values !== initial && !isBusy);
  const form: ProfileFormState = {
    values,
    faultAt,
    onRowRemoved,
    change: (changes) => setValues((before) => ({ ...before, ...changes })),
  };
  // A profile can be tried before it has a name.
  const draft = toDefinition({ ...values, name: values.name.trim() || "this profile" });
  const parsed = profileSchema.safeParse(draft).data;
  const saveOver = (stored: Edited | null): void =>
    run(
      () => save(toDefinition(values), stored),
      (name) => router.push(profilePageHref(name)),
    );

  return (
    <div className="grid grid-cols-1 gap-x-6 gap-y-8 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <form
        noValidate
        inert={!useHydrated()}
        className="col-span-full grid grid-cols-subgrid gap-y-5"
        onSubmit={(event) => {
          event.preventDefault();
          saveOver(wasOvertaken ? null : edited);
        }}
      >
        <ProfileFields form={form} collections={collections} />
        <section aria-label="Before you save" className="card space-y-4 self-start p-5 lg:sticky lg:top-6">
          <div className="space-y-1.5">
            <h2 className="eyebrow">What it is told about itself</h2>
            {parsed ? (
              <Verbatim label="What it is told about itself">{instructionsFor(parsed)}</Verbatim>
            ) : (
              <p className="text-sm text-muted">This appears once every field is complete.</p>
            )}
          </div>
          <FaultList title="Nothing was saved" faults={faults} refusals={refusals} nameOf={nameOfField} />
          <div className="flex gap-2">
            <button type="submit" className="button button-primary grow" disabled={isBusy}>
              {wasOvertaken ? "Save as a new profile" : "Save profile"}
            </button>
            <Link href={edited ? profilePageHref(edited.name) : "/profiles"} className="button">
              Cancel
            </Link>
          </div>
        </section>
      </form>
      <TrialPanel profile={draft} reads={values.kind === "aligned" || values.collection !== ""} {...trial} />
    </div>
  );
}
