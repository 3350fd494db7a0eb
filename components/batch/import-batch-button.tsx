"use client";

import { useRouter } from "next/navigation";
import { useRef, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";

/** Sent to the API, since a server action would hold the whole file in memory. */
async function upload(file: File): Promise<ActionResult<string>> {
  const response = await fetch("/api/v1/imports", { method: "POST", body: file });
  const { id, error } = (await response.json()) as { id: string; error?: { message: string } };
  return error
    ? { faults: [{ field: "", message: `${file.name} was not imported. ${error.message}` }] }
    : { value: id };
}

export function ImportBatchButton(): ReactNode {
  const router = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  const { run, isBusy, faults } = useAction();
  return (
    <>
      <button
        type="button"
        className="button"
        disabled={!useHydrated() || isBusy}
        onClick={() => picker.current?.click()}
      >
        {isBusy ? "Importing…" : "Import a package"}
      </button>
      <input
        ref={picker}
        type="file"
        accept=".zip"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          // Cleared, so that choosing the same file again counts as a change.
          target.value = "";
          if (file)
            run(
              () => upload(file),
              (id) => router.push(`/batches/${id}`),
            );
        }}
      />
      {faults.length > 0 && (
        <div role="alert" className="w-full max-w-xl whitespace-pre-line">
          <FaultText>{faults.map(({ message }) => message).join(" ")}</FaultText>
        </div>
      )}
    </>
  );
}
