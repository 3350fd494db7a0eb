"use client";

import { useState, type ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { LoadingBar } from "@/components/ui/link";
import { useQueryChoice } from "@/components/ui/query-select";

const TRANSCRIPT_HINT = (
  <>
    Only what has finished. Try <code>dignity OR autonomy</code>, <code>&quot;not fair&quot;</code> or{" "}
    <code>NOT age</code>.
  </>
);

/** The search lives in the URL, as `q`. Without a `label`, it is of transcripts. */
export function SearchBox({ fault, label }: { fault?: string; label?: string }): ReactNode {
  const { value: asked, wholeQuery, choose, isLoading } = useQueryChoice("q");
  // Replace the typed text whenever the list changes, by Back, a link or a filter, even if its search is the same.
  const [draft, setDraft] = useState({ wholeQuery, typed: asked });
  if (draft.wholeQuery !== wholeQuery) setDraft({ wholeQuery, typed: asked });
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
        onChange={(typed) => setDraft({ wholeQuery, typed })}
        onInput={({ nativeEvent, currentTarget }) => {
          // The box's own clear button, and Escape, empty it with no `inputType`.
          if (!nativeEvent.inputType && currentTarget.value === "" && asked !== "") choose("");
        }}
      />
      <button type="submit" className="button button-primary mt-6">
        Search
      </button>
      {isLoading && <LoadingBar />}
    </form>
  );
}
