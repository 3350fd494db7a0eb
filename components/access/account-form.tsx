"use client";

import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { TextField } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { SHORTEST_PASSWORD } from "@/lib/access/account-fields";

const FIELDS = {
  name: { name: "name", label: "Your name", autoComplete: "name", hint: "Your batches and notes will carry it." },
  email: { name: "email", label: "Email address", autoComplete: "username", inputMode: "email" },
  knownPassword: { name: "password", label: "Password", type: "password", autoComplete: "current-password" },
  currentPassword: { name: "current", label: "Current password", type: "password", autoComplete: "current-password" },
  newPassword: {
    name: "password",
    label: "New password",
    type: "password",
    autoComplete: "new-password",
    hint: `At least ${SHORTEST_PASSWORD} characters.`,
  },
} as const;

interface Props {
  fields: (keyof typeof FIELDS)[];
  button: string;
  send(values: Record<string, string>): Promise<ActionResult<void>>;
  /** A message shown on success, for a form that stays on its page. */
  whenDone?: string;
}

export function AccountForm({ fields, button, send, whenDone }: Props): ReactNode {
  const empty = Object.fromEntries(fields.map((field) => [FIELDS[field].name, ""]));
  const [values, setValues] = useState(empty);
  const [isDone, setDone] = useState(false);
  const { run, isBusy, faults, faultAt } = useAction();
  return (
    <form
      inert={!useHydrated()}
      method="post"
      className="card space-y-4 p-5"
      onSubmit={(event) => {
        event.preventDefault();
        setDone(false);
        run(
          () => send(values),
          () => {
            setDone(true);
            if (whenDone) setValues(empty);
          },
        );
      }}
    >
      {fields
        .map((field) => FIELDS[field])
        .map((field) => (
          <TextField
            key={field.name}
            {...field}
            value={values[field.name] ?? ""}
            fault={faultAt(field.name)}
            onChange={(text) => setValues((typed) => ({ ...typed, [field.name]: text }))}
          />
        ))}
      {faults.some(({ field }) => field === "") && <FaultList title="That did not work" faults={faults} />}
      <button type="submit" className="button button-primary" disabled={isBusy}>
        {button}
      </button>
      <p role="status" className="text-sm text-good empty:hidden">
        {isDone && whenDone}
      </p>
    </form>
  );
}
