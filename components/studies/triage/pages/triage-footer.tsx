import type { ReactNode } from "react";
import { setComparatorsAction } from "@/app/debates/actions";
import { OnlyFor } from "@/components/access/viewer";
import type { ViewProps } from "@/components/studies/study-pages";
import { ComparatorsButton } from "@/components/studies/triage/comparators-button";
import { Link } from "@/components/ui/link";
import { hasEnded } from "@/lib/base/batch-status";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import { listComparators } from "@/lib/studies/triage/analysis/batch-results";
import type { TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import { withQuery } from "@/lib/transcripts/links";

function NextSteps({ batch, snapshot }: Pick<ViewProps, "batch"> & { snapshot: TriageSnapshot }): ReactNode {
  return (
    <div className="flex flex-wrap gap-3 print:hidden">
      <ComparatorsButton
        comparators={listComparators(snapshot, batch)}
        save={setComparatorsAction.bind(null, batch.id)}
      />
      {hasEnded(batch) && snapshot.cohorts.length >= FEWEST_UNITS && (
        <Link href={withQuery("/batches/new", { from: batch.id, confirm: "yes" })} className="button">
          Confirm on new cohorts
        </Link>
      )}
    </div>
  );
}

export function TriageFooter({ batch, snapshot, slug, options }: ViewProps): ReactNode {
  return (
    <>
      {slug === "" && (
        <OnlyFor role="researcher">
          <NextSteps batch={batch} snapshot={snapshot as TriageSnapshot} />
        </OnlyFor>
      )}
      <p className="flex flex-wrap gap-x-6 text-sm">
        <Link href={withQuery(`/batches/${batch.id}/settings`, options)} className="link py-1">
          What was left out, and why
        </Link>
        <Link href="/method#claims" className="link py-1">
          How these figures are made
        </Link>
      </p>
    </>
  );
}
