"use client";

import { AlertDialog } from "radix-ui";
import type { ReactNode } from "react";
import { OnlyFor } from "@/components/access/viewer";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Menu } from "@/components/ui/menu";
import { printDocument } from "@/components/ui/print-document";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { hasEnded } from "@/lib/base/batch-status";
import { distinct } from "@/lib/base/collections";
import type { BatchStatus } from "@/lib/store/batches";

function CancelButton({ onConfirm, disabled }: { onConfirm(): void; disabled: boolean }): ReactNode {
  return (
    <AlertDialog.Root>
      <AlertDialog.Trigger className="button" disabled={disabled}>
        Cancel batch
      </AlertDialog.Trigger>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="fixed inset-0 z-40 bg-black/50" />
        <AlertDialog.Content className="card fixed inset-x-4 top-1/4 z-50 mx-auto max-w-md space-y-3 p-6 shadow-xl">
          <AlertDialog.Title className="font-serif text-xl font-semibold">Cancel this batch?</AlertDialog.Title>
          <AlertDialog.Description>
            All finished work and every reply so far are kept. The rest will not run, and a cancelled batch cannot be
            resumed.
          </AlertDialog.Description>
          <div className="flex justify-end gap-2 pt-2">
            <AlertDialog.Cancel className="button">Keep it</AlertDialog.Cancel>
            <AlertDialog.Action className="button button-primary" onClick={onConfirm}>
              Yes, cancel it
            </AlertDialog.Action>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}

interface Props {
  id: string;
  /** What the batch's runs are called, such as "debates". */
  runs: string;
  canCompare: boolean;
  status: BatchStatus;
  canRetry: boolean;
  /** True if the batch holds passages of the users' own texts. */
  hasOwnTexts: boolean;
  stop(id: string, how: "pause" | "cancel"): Promise<ActionResult<void>>;
  resume(id: string): Promise<ActionResult<void>>;
}

export function BatchControls({ id, runs, canCompare, status, canRetry, hasOwnTexts, stop, resume }: Props): ReactNode {
  const { run, isBusy, faults } = useAction();
  const disabled = !useHydrated() || isBusy;
  const fault = distinct(faults.map(({ message }) => message)).join(" ");
  const withPassages = {
    label: "Package with passages",
    hint: "Adds your own texts, which the others only cite",
    href: `/batches/${id}/export?format=zip&withPassages=yes`,
  };
  return (
    <>
      <OnlyFor role="researcher">
        {canRetry && (status === "running" || status === "failed") && (
          <button
            type="button"
            className="button button-primary"
            disabled={disabled}
            onClick={() => run(() => resume(id))}
          >
            Retry failed {runs}
          </button>
        )}
        {status === "running" && (
          <button type="button" className="button" disabled={disabled} onClick={() => run(() => stop(id, "pause"))}>
            Pause
          </button>
        )}
        {!hasEnded({ status }) && <CancelButton onConfirm={() => run(() => stop(id, "cancel"))} disabled={disabled} />}
        <Link href={`/batches/new?from=${id}`} className="button">
          Run again
        </Link>
      </OnlyFor>
      {canCompare && (
        <Link href={`/compare?a=${id}`} className="button">
          Compare
        </Link>
      )}
      <Menu
        label="Download"
        items={[
          {
            label: "Everything",
            hint: "A package that a reviewer can read, check and import",
            href: `/batches/${id}/export?format=zip`,
          },
          {
            label: "Anonymous package",
            hint: "The same, without authors, notes or server messages",
            href: `/batches/${id}/export?format=zip&anonymous=yes`,
          },
          ...(hasOwnTexts ? [withPassages] : []),
          { label: "Report", hint: "One page to read offline", href: `/batches/${id}/export?format=html` },
          {
            label: "Print the report",
            hint: "Or save it as PDF",
            onSelect: () => printDocument(`/batches/${id}/export?format=html`),
          },
          { label: "CSV", hint: "The results, as rows for a spreadsheet", href: `/batches/${id}/export?format=csv` },
          {
            label: "Costs",
            hint: "Tokens and cost, one row for each try",
            href: `/batches/${id}/export?format=costs`,
          },
          {
            label: "JSON Lines",
            hint: `Whole ${runs}, with prompts and replies`,
            href: `/batches/${id}/export?format=jsonl`,
          },
        ]}
      />
      {fault && (
        <div role="alert" className="w-full">
          <FaultText>{fault}</FaultText>
        </div>
      )}
    </>
  );
}
