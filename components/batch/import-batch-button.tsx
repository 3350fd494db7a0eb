"use client";

import { useRouter } from "next/navigation";
import { useRef, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText } from "@/components/ui/fields";
import { request } from "@/components/ui/request";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { getErrorMessage } from "@/lib/base/input-error";

/** Sent to the API, since a server action would hold the whole file in memory. */
async function upload(file: File): Promise<ActionResult<string>> {
  try {
    const response = await request("/api/v1/imports", { method: "POST", body: file });
    return { value: ((await response.json()) as { id: string }).id };
  } catch (error) {
    return { faults: [{ field: "", message: `${file.name} was not imported. ${getErrorMessage(error)}` }] };
  }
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
