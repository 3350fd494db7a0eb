"use client";

import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { TextField } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { ShownOnce } from "./shown-once";

interface Props {
  /** Those of the tokens in use. */
  hashes: string[];
  create(token: unknown): Promise<ActionResult<string>>;
}

export function TokenForm({ hashes, create }: Props): ReactNode {
  const [name, setName] = useState("");
  const [token, setToken] = useState("");
  const { run, isBusy, faults } = useAction();
  return (
    <>
      <form
        inert={!useHydrated()}
        className="card grid grid-cols-1 items-start gap-4 p-5 sm:grid-cols-[minmax(0,1fr)_auto]"
        onSubmit={(event) => {
          event.preventDefault();
          run(
            () => create({ name }),
            (made) => {
              setToken(made);
              setName("");
            },
          );
        }}
      >
        <TextField label="What a new token is for" value={name} fault={faults[0]?.message} onChange={setName} />
        <button type="submit" className="button button-primary sm:mt-6" disabled={isBusy}>
          Create token
        </button>
      </form>
      {token && (
        <ShownOnce title="Your new token" secret={token} hashes={hashes}>
          Whoever has it can act as you, so keep it as you would a password.
        </ShownOnce>
      )}
    </>
  );
}
