import type { ReactNode } from "react";
import type { StudyPages, ViewProps } from "@/components/studies/study-pages";
import { Link } from "@/components/ui/link";
import type { TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { withQuery } from "@/lib/transcripts/links";
import { TriageLaunch } from "./pages/triage-launch";
import { METHOD_CONTENTS, TriageMethod } from "./pages/triage-method";
import { TriageNotices } from "./pages/triage-notices";
import { ScopeControls } from "./scope-controls";

function Footnotes({ batchId, options }: ViewProps): ReactNode {
  return (
    <p className="flex flex-wrap gap-x-6 text-sm">
      <Link href={withQuery(`/batches/${batchId}/settings`, options)} className="link py-1">
        What was left out, and why
      </Link>
      <Link href="/method#claims" className="link py-1">
        How these figures are made
      </Link>
    </p>
  );
}

export const triagePages: StudyPages = {
  lead: "Every first profile debates every second profile on every cohort.",
  Form: TriageLaunch,
  method: { contents: METHOD_CONTENTS, Body: TriageMethod },
  qualifyCount: (spec) => ((spec as Partial<TriageSpec>).audit?.length ? " (twins included)" : ""),
  BatchNotices: TriageNotices,
  ViewControls: ({ snapshot, slug }) => (
    <ScopeControls snapshot={snapshot as TriageSnapshot} withPublished={slug === "paper"} />
  ),
  ViewFooter: Footnotes,
};
