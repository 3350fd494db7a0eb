"use client";

import type { ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText } from "@/components/ui/fields";
import { Menu } from "@/components/ui/menu";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { CohortQuery } from "@/lib/studies/triage/cohorts/cohort-links";
import { withQuery } from "@/lib/transcripts/links";

/** One cohort, or all that match the list's filters. */
type Selection = CohortQuery | { id: string };

const FORMATS = [
  { format: "xlsx", label: "XLSX", hint: "A workbook" },
  { format: "csv", label: "CSV", hint: "The same table, as text" },
  { format: "json", label: "JSON", hint: "For study files and scripts" },
];

export function CohortFileMenu({
  label,
  path,
  query = {},
}: {
  label: string;
  path: string;
  query?: Selection;
}): ReactNode {
  return (
    <Menu
      label={label}
      items={FORMATS.map(({ format, ...item }) => ({ ...item, href: withQuery(path, { ...query, format }) }))}
    />
  );
}

interface Props {
  selection: Selection;
  isArchived: boolean;
  /** Such as " all 50". */
  suffix?: string;
  archive(selection: Selection, isArchived: boolean): Promise<ActionResult<void>>;
}

export function ArchiveButton({ selection, isArchived, suffix = "", archive }: Props): ReactNode {
  const { run, isBusy, faultAt } = useAction();
  return (
    <>
      <button
        type="button"
        className="button"
        disabled={!useHydrated() || isBusy}
        onClick={() => run(() => archive(selection, !isArchived))}
      >
        {isArchived ? "Restore" : "Archive"}
        {suffix}
      </button>
      <FaultText>{faultAt("")}</FaultText>
    </>
  );
}
