import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { findNames } from "@/lib/studies/registry";
import { runsHref } from "@/lib/transcripts/links";

export function NoResultsYet({ batchId, kind }: { batchId: string; kind: string }): ReactNode {
  const { run, runs } = findNames(kind);
  return (
    <EmptyState title={`No ${run} has finished`}>
      Charts need finished {runs}. You can{" "}
      <Link href={runsHref(findNames(kind), { batch: batchId })} className="link">
        read the turns so far
      </Link>
      .
    </EmptyState>
  );
}
