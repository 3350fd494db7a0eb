"use client";

import { useState, type ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { LoadingBar } from "@/components/ui/link";
import { useQueryChoice } from "@/components/ui/query-select";

const TRANSCRIPT_HINT = (
  <>
    Only what has finished. Try <code>dignity OR autonomy</code>, <code>&quot;not fair&quot;</code> or <code>-age</code>
    .
  </>
);

/** The search lives in the URL, as `q`. Without a `label`, it is of transcripts. */
export function SearchBox({ fault, label }: { fault?: string; label?: string }): ReactNode {
  const { value: asked, choose, isLoading } = useQueryChoice("q");
  // Replace the typed text when the URL's search changes, as it does on Back.
  const [draft, setDraft] = useState({ asked, typed: asked });
  if (draft.asked !== asked) setDraft({ asked, typed: asked });
  return (
    <form
      className="flex max-w-3xl items-start gap-2 [&>div]:grow"
      onSubmit={(event) => {
        event.preventDefault();
        choose(draft.typed.trim());
      }}
    >
      <TextField
        type="search"
        name="q"
        label={label ?? "Search the transcripts"}
        hint={label ? undefined : TRANSCRIPT_HINT}
        value={draft.typed}
        fault={fault}
        onChange={(typed) => setDraft({ asked, typed })}
      />
      <button type="submit" className="button button-primary mt-6">
        Search
      </button>
      {isLoading && <LoadingBar />}
    </form>
  );
}
