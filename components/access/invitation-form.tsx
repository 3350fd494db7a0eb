"use client";

import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText, SelectField, TextField } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { describeRole, ROLES } from "@/lib/access/roles";
import { capitalise } from "@/lib/base/wording";
import { ShownOnce } from "./shown-once";

export const ROLE_CHOICES = ROLES.map((role) => ({ value: role, label: capitalise(role) }));

interface Props {
  /** Those of the unused links. */
  hashes: string[];
  invite(invitation: unknown): Promise<ActionResult<string>>;
}

export function InvitationForm({ hashes, invite }: Props): ReactNode {
  const [label, setLabel] = useState("");
  const [role, setRole] = useState("reader");
  const [made, setMade] = useState<{ label: string; path: string } | null>(null);
  const { run, isBusy, faultAt } = useAction();
  return (
    <>
      <form
        inert={!useHydrated()}
        className="card grid grid-cols-1 items-start gap-4 p-5 sm:grid-cols-[minmax(0,1fr)_10rem_auto]"
        onSubmit={(event) => {
          event.preventDefault();
          run(
            () => invite({ label, role }),
            (path) => {
              setMade({ label, path });
              setLabel("");
            },
          );
        }}
      >
        <TextField label="Who it is for" value={label} fault={faultAt("label")} onChange={setLabel} />
        <SelectField label="Role" choices={ROLE_CHOICES} value={role} onChange={setRole} />
        <button type="submit" className="button button-primary sm:mt-6" disabled={isBusy}>
          Create link
        </button>
        <div className="col-span-full text-sm text-muted">
          {capitalise(describeRole(ROLES.find((known) => known === role) ?? "reader"))}.
          <FaultText>{faultAt("")}</FaultText>
        </div>
      </form>
      {made && (
        <ShownOnce title={`Invitation for ${made.label}`} secret={location.origin + made.path} hashes={hashes}>
          Equipoise sends no mail, so pass it on yourself.
        </ShownOnce>
      )}
    </>
  );
}
